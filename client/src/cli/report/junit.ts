import XmlBuilder from 'fast-xml-builder';
import { fromRepositoryRoot } from '../repository.ts';
import { escape, inert } from '../terminal.ts';
import { countOf, titleOf, type TestResult } from './test-result.ts';

function elementOf({ status, couldNotRun }: TestResult): string | undefined {
  return couldNotRun ? 'error' : { passed: undefined, failed: 'failure', invalid: 'error', skipped: 'skipped' }[status];
}

export function asJunit(results: readonly TestResult[]): string[] {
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
        $name: asXmlText(titleOf(result)),
        $classname: asXmlText(file),
        $file: asXmlText(fromRepositoryRoot(file)),
        $line: result.line,
        ...(element && { [element]: { $message: asXmlText(result.reasons.join(' ')) } }),
      };
    });
    return { $name: asXmlText(file), ...totals(own), testcase };
  });
  const builder = new XmlBuilder({
    ignoreAttributes: false,
    attributeNamePrefix: '$',
    format: true,
    suppressEmptyNode: true,
    suppressBooleanAttributes: false,
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    builder.build({ testsuites: { ...totals(results), testsuite } }).trimEnd(),
  ];
}

/** XML has no way to write these, nor the control characters that `inert` spells out. */
function asXmlText(text: string): string {
  return inert(text).replace(/[\p{Cs}\ufffe\uffff]/gu, escape);
}
