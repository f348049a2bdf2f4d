import {
  excerpt,
  findToolsInText,
  listTools,
  namesPrograms,
  OUR_FILES,
  whyCodeIsUnread,
  whyIncomplete,
  type ListedTool,
} from '../../../../server/src/analysis.ts';
import { asString } from '../../../../server/src/shared/json.ts';
import { plural } from '../../../../server/src/shared/prose.ts';
import { findInputs, nameBeside, openWorkspace, type WorkspaceOptions } from '../inputs.ts';
import { colors, fail, inert, print, table, toJson } from '../terminal.ts';

export interface ListOptions extends WorkspaceOptions {
  format: 'text' | 'json';
}

const DESCRIPTION_LENGTH = 60;

export async function list(paths: string[], { format, run }: ListOptions): Promise<void> {
  const workspace = openWorkspace({ run });
  const { inputs, unread } = await findInputs(workspace, paths, OUR_FILES);
  const catalogs = inputs.filter(({ document }) => document.role === 'catalog' || namesPrograms(document));
  if (catalogs.length === 0 && unread === 0) fail('Found no catalog.');
  for (const { document } of inputs.filter((input) => input.document.isSettings)) {
    const problem = whyCodeIsUnread(document);
    if (problem) fail(problem);
  }
  for (const { name, document } of catalogs.filter((input) => !input.document.isSettings)) {
    const problem = whyIncomplete(document) ?? findToolsInText(document)?.reason;
    if (problem) fail(`${name}: Not all of its tools could be read. ${problem}`);
  }

  // A program's tools belong to its settings, and to the file of code that shows them.
  const tools = new Map(
    catalogs.flatMap((input) =>
      listTools(input.document).map((tool) => [tool.entry, { ...tool, file: nameBeside(input, tool.path) }] as const),
    ),
  );
  const byFile = Map.groupBy([...tools.values()], ({ file }) => file);
  const empty = catalogs.filter(({ name, document }) => !byFile.has(name) && !document.home.gathering);
  if (format === 'text')
    return print(
      [...byFile, ...empty.map(({ name }) => [name, []] as const)].flatMap(([file, inFile]) =>
        describeFile(file, inFile),
      ),
    );
  const rows = [...byFile.values()].flat().map(({ tool, assumedDeferred, file, line, pointer, unknown }) => ({
    ...tool,
    assumedDeferred,
    file,
    line,
    pointer,
    unknown,
  }));
  print([toJson(rows)]);
}

function describeFile(file: string, tools: readonly ListedTool[]): string[] {
  const rows = tools.map(({ tool, label, loading, line, unknown }) => [
    String(line),
    inert(label),
    [loading ?? [], unknown.map((pointer) => `${inert(pointer.slice(1) || 'definition')} unknown`)].flat().join(', '),
    inert(excerpt(asString(tool.description) ?? '', [], DESCRIPTION_LENGTH).text),
  ]);
  return [`${colors.bold(inert(file))}: ${plural(tools.length, 'tool')}`, ...table(rows, [0])];
}
