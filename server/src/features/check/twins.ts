import { haveSameItems } from '../../shared/list-diff.ts';
import type { Source } from '../../sources/source.ts';
import type { Finding } from './finding.ts';

/** Where entries share text, a fault in it is reported once, and the first finding lists the others as its twins. */
export function mergeTwins(source: Source, findings: readonly Finding[]): Finding[] {
  const merged: Finding[] = [];
  const byStart = new Map<number, Finding[]>();
  for (const reported of findings) {
    const span = reported.span ?? source.locate(reported);
    const finding: Finding = { ...reported, span, twins: [] };
    const near = byStart.get(span.start) ?? [];
    const first = span.isNearby ? undefined : near.find((other) => isAtOnePlace(other, finding));
    // One rule can have several things to say about one place.
    if (first && !(first.entry === finding.entry && haveSameItems(first.path, finding.path)))
      first.twins!.push(finding);
    else merged.push(finding);
    if (!first && !span.isNearby && near.push(finding) === 1) byStart.set(span.start, near);
  }
  return merged;
}

function isAtOnePlace(a: Finding, b: Finding): boolean {
  return a.rule === b.rule && a.severity === b.severity && a.span!.end === b.span!.end && a.span!.file === b.span!.file;
}

export function withTwins(finding: Finding): Finding[] {
  return [finding, ...(finding.twins ?? [])];
}
