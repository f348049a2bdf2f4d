import { locateApiError, namesPrograms, whyProgramIsUnlisted, type Workspace } from '../../../server/src/analysis.ts';
import type { Input } from './inputs.ts';
import { describePlace, locate, type Shown } from './report/located.ts';
import { fail } from './terminal.ts';

/** The finding that a 400 is about, in each catalog that has one. If none has, it says why and fails the run. */
export function causesOf(workspace: Workspace, inputs: readonly Input[], message: string): Shown[] {
  // Without a program's tools, an index would point at another tool.
  const withTools = inputs.filter(
    ({ document }) => (document.role === 'catalog' || namesPrograms(document)) && !whyProgramIsUnlisted(document),
  );
  const causes = Array.from(
    Map.groupBy(withTools, ({ document }) => document.home),
    ([home, [input]]) => ({
      input: input!,
      cause: locateApiError(workspace, home, message),
    }),
  );
  const shown = causes.flatMap(({ input, cause }) =>
    'finding' in cause && cause.finding ? locate(input, cause.finding) : [],
  );
  if (shown.length > 0) return shown;
  if (causes.length === 0) fail('Found no tools and no request to look for the error in.');
  for (const { input, cause } of causes) {
    if ('refused' in cause) fail(`${input.name}: ${cause.refused}`);
    else fail(`${describePlace(input, cause.span)}: ${cause.message}`);
  }
  return [];
}
