import { join, relative, resolve } from 'node:path';
import { listTools } from '../../server/src/analysis.ts';
import { Document } from '../../server/src/workspace/document.ts';
import { prepare } from '../../server/src/workspace/folders.ts';
import { Workspace } from '../../server/src/workspace/workspace.ts';
import { findings, toText } from './documents.js';

const FOLDER = resolve('/project');

/** Reads files that are only in memory as one package. Each tool is in its Anthropic form, with `unknown` and `at`. */
export async function readPackage(files) {
  const workspace = new Workspace({
    stampOf: () => undefined,
    realPathOf: (path) => path,
    isFolder: (path) => path === FOLDER,
    list: (_folder, { endings }) =>
      Promise.resolve(
        workspace.openDocuments.map(({ path }) => path).filter((path) => endings.some((end) => path.endsWith(end))),
      ),
  });
  const documents = Object.entries({ 'toolwright.json': {}, ...files }).map(([name, content]) =>
    workspace.open(new Document(workspace, join(FOLDER, name), toText(content))),
  );
  const code = documents.filter(({ path }) => /\.(?:[cm]?[jt]sx?|py)$/.test(path));
  for (const document of code) await prepare(workspace, document);
  const { source } = await workspace.packages.open(FOLDER);
  const tools = code.flatMap((document) =>
    listTools(document).map(({ tool, unknown, line, loading }) => ({
      ...tool,
      unknown,
      loading,
      at: `${relative(FOLDER, document.path)}:${line}`,
    })),
  );
  const allFindings = () => code.flatMap((document) => findings(Object.assign(document, { workspace })));
  return {
    tools,
    names: tools.map(({ name }) => name),
    unread: source.problems.unreadCode().map(({ reason }) => reason),
    rules: () => allFindings().map(({ rule }) => rule),
    /** As "rule at text". */
    errors: () =>
      allFindings()
        .filter(({ severity }) => severity === 'error')
        .map(({ rule, text }) => `${rule} at ${text}`),
  };
}

/** Fails unless the files define exactly one tool. */
export async function onlyTool(files) {
  const { tools, names } = await readPackage(files);
  if (tools.length !== 1) throw new Error(`Expected one tool, but found ${JSON.stringify(names)}.`);
  return tools[0];
}

/** The tool that the tables of idioms define, each in its own way. */
export const TRACK = {
  name: 'track',
  description: 'Track a parcel.',
  input_schema: {
    type: 'object',
    properties: { code: { type: 'string', description: 'Its code.' } },
    required: ['code'],
  },
  unknown: [],
};
