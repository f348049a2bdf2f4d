import XmlBuilder from 'fast-xml-builder';
import { plural, thousands } from '../../../../server/src/shared/prose.ts';
import { scoreTests } from '../../../../server/src/shared/scores.ts';
import { describeSearch, type Search } from '../../../../server/src/shared/search.ts';
import type { Expectations } from '../../../../server/src/shared/tests.ts';
import { describeSteps } from '../../claude/outcome.ts';
import type { TestRunResult } from '../../workflows/run-tests.ts';
import { colors, inert, toJson } from '../terminal.ts';

export interface TestResult extends TestRunResult, Expectations {
  file: string;
  pointer: string;
  line: number;
  search?: Search | undefined;
}

const titleOf = ({ search, pointer }: TestResult): string => (search ? describeSearch(search) : pointer);
const countOf = (results: readonly TestResult[], status: TestResult['status']): number =>
  results.filter((result) => result.status === status).length;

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

function elementOf({ status, couldNotRun }: TestResult): string | undefined {
  return couldNotRun ? 'error' : { passed: undefined, failed: 'failure', invalid: 'error', skipped: 'skipped' }[status];
}

function asJunit(results: readonly TestResult[]): string[] {
  const totals = (some: readonly TestResult[]): object => ({
    $tests: some.length,
    $failures: countOf(some, 'failed'),
    $errors: some.filter((result) => elementOf(result) === 'error').length,
    $skipped: some.filter((result) => elementOf(result) === 'skipped').length,
  });
  const testsuite = [...new Set(results.map(({ file }) => file))].map((file) => {
    const own = results.filter((result) => result.file === file);
    const testcase = own.map((result) => {
      const element = elementOf(result);
      return {
        $name: inert(titleOf(result)),
        $classname: inert(file),
        $line: result.line,
        ...(element && { [element]: { $message: inert(result.reasons.join(' ')) } }),
      };
    });
    return { $name: inert(file), ...totals(own), testcase };
  });
  const builder = new XmlBuilder({
    ignoreAttributes: false,
    attributeNamePrefix: '$',
    format: true,
    suppressEmptyNode: true,
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    builder.build({ testsuites: { ...totals(results), testsuite } }).trimEnd(),
  ];
}

export const TEST_FORMATS = {
  text: asText,
  json: (results: readonly TestResult[]): string[] => [
    toJson(results.map((result) => ({ ...result, chosen: result.called?.[0] }))),
  ],
  junit: asJunit,
};
