import {
  excerpt,
  findToolsInText,
  listTools,
  OUR_FILES,
  whyCodeIsUnread,
  whyIncomplete,
  type ListedTool,
} from '../../../../server/src/analysis.ts';
import { asString } from '../../../../server/src/shared/json.ts';
import { plural } from '../../../../server/src/shared/prose.ts';
import { findInputs, openWorkspace } from '../inputs.ts';
import { colors, fail, inert, print, table, toJson } from '../terminal.ts';

export interface ListOptions {
  format: 'text' | 'json';
}

const DESCRIPTION_LENGTH = 60;

export async function list(paths: string[], { format }: ListOptions): Promise<void> {
  const workspace = openWorkspace();
  const { inputs, unread } = await findInputs(workspace, paths, OUR_FILES);
  const catalogs = inputs.filter(({ document }) => document.role === 'catalog');
  if (catalogs.length === 0 && unread === 0) fail('Found no catalog.');
  for (const { document } of inputs.filter((input) => input.document.isSettings)) {
    const problem = whyCodeIsUnread(document);
    if (problem) fail(problem);
  }
  for (const { name, document } of catalogs) {
    const problem = whyIncomplete(document) ?? findToolsInText(document)?.reason;
    if (problem) fail(`${name}: Not all of its tools could be read. ${problem}`);
  }

  const files = catalogs
    .map(({ name, document }) => ({ file: name, tools: listTools(document), document }))
    .filter(({ tools, document }) => tools.length > 0 || !document.home.gathering);
  if (format === 'text') return print(files.flatMap(({ file, tools }) => describeFile(file, tools)));
  const rows = files.flatMap(({ file, tools }) =>
    tools.map(({ tool, line, pointer, unknown }) => ({ ...tool, file, line, pointer, unknown })),
  );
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
