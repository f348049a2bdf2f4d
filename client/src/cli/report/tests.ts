import { plural, thousands } from '../../../../server/src/shared/prose.ts';
import { scoreTests } from '../../../../server/src/shared/scores.ts';

import { describeSteps } from '../../claude/outcome.ts';

import { colors, inert, toJson } from '../terminal.ts';
import { asJunit } from './junit.ts';
import { countOf, titleOf, type TestResult } from './test-result.ts';

function asText(results: readonly TestResult[]): string[] {
  const paint = { passed: colors.green, failed: colors.red, invalid: colors.red, skipped: colors.yellow };
  const details = results
    .filter(({ status, searches }) => status !== 'passed' || searches)
    .flatMap((result) => [
      `${paint[result.status](result.status)} ${colors.bold(`${inert(result.file)}:${result.line}`)} ${inert(titleOf(result))}`,
      ...[...describeSteps(result), ...result.reasons].map((line) => `  - ${inert(line)}`),
    ]);
  const counts = (['passed', 'failed', 'invalid', 'skipped'] as const).filter(
    (status) => status === 'passed' || countOf(results, status) > 0,
  );
  const { searches, recallAt5, meanReciprocalRank } = scoreTests(results);
  return [
    ...details,
    ...(details.length > 0 ? [''] : []),
    colors.bold(`Searches: ${counts.map((status) => `${thousands(countOf(results, status))} ${status}`).join(', ')}.`),
    ...(searches > 0
      ? [
          `recall@5 ${recallAt5.toFixed(2)}, mean reciprocal rank ${meanReciprocalRank.toFixed(2)}, over ${plural(searches, 'search', 'searches')} with expected tools.`,
        ]
      : []),
    ...describeAgreement(results),
  ];
}

export function describeAgreement(results: readonly TestResult[]): string[] {
  const compared = results.filter(({ offline }) => offline);
  const agreeing = (order: (names: string[]) => string[]): number =>
    compared.filter(({ offline, returned }) => order(offline!).join() === order(returned).join()).length;
  if (compared.length === 0) return [];
  return [
    `Offline and live agreed on ${agreeing((names) => names.toSorted())} of ${plural(compared.length, 'search', 'searches')}, and on the order too in ${agreeing((names) => names)}.`,
  ];
}

export const TEST_FORMATS = {
  text: asText,
  json: (results: readonly TestResult[]): string[] => [
    toJson(results.map((result) => ({ ...result, chosen: result.called?.[0] }))),
  ],
  junit: asJunit,
};
