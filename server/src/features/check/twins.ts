import { haveSameItems } from '../../shared/list-diff.ts';
import type { Source } from '../../sources/source.ts';
import type { Finding } from './finding.ts';

/** Where entries share text, a fault in it is reported once, and the first finding lists the others as its twins. */
export function mergeTwins(source: Source, findings: readonly Finding[]): Finding[] {
  const firstAt = new Map<string, Finding>();
  return findings.flatMap((finding) => {
    const span = finding.span ?? source.locate(finding);
    if (span.isNearby) return { ...finding, span };
    const key = `${finding.rule.id} ${finding.severity} ${span.start} ${span.end} ${span.file}`;
    const first = firstAt.get(key);
    if (!first) {
      firstAt.set(key, { ...finding, span, twins: [] });
      return firstAt.get(key)!;
    }
    // One rule can have several things to say about one place.
    if (first.entry === finding.entry && haveSameItems(first.path, finding.path)) return { ...finding, span };
    first.twins!.push(finding);
    return [];
  });
}

export function withTwins(finding: Finding): Finding[] {
  return [finding, ...(finding.twins ?? [])];
}
