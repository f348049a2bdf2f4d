import { describeSearch, type Search } from '../../../../server/src/shared/search.ts';
import type { Expectations } from '../../../../server/src/shared/tests.ts';
import type { TestRunResult } from '../../workflows/run-tests.ts';

export interface TestResult extends TestRunResult, Expectations {
  file: string;
  pointer: string;
  line: number;
  search?: Search | undefined;
}

export const titleOf = ({ search, pointer }: TestResult): string => (search ? describeSearch(search) : pointer);
export const countOf = (results: readonly TestResult[], status: TestResult['status']): number =>
  results.filter((result) => result.status === status).length;
