// The inputs that flatter least, at two sizes so that growth shows.
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import { format } from 'jsonc-parser';
import { SEARCH_TOOLS } from '../../server/src/api/tool-types.ts';
import { asString, type Json, type JsonObject } from '../../server/src/shared/json.ts';
import type { TextEdit } from '../../server/src/text/edits.ts';
import { pretty, withSearch } from './catalog.ts';
import { EditorSession } from './editor-session.ts';
import { CLI, figure, median, printHeading, printRow, repeat, timed, timeProcess } from './measure.ts';
import { Typist } from './typist.ts';

type Tools = readonly JsonObject[];
type Case = (tools: Tools, folder: string) => Promise<number>;

const isYaml = (text: string): boolean => text.startsWith('- ');

/** Opens the text, then times what `act` does up to the next diagnostics. */
function inEditor(
  toText: (tools: Tools) => string,
  act?: (session: EditorSession, tools: Tools) => Promise<number>,
): Case {
  return async (tools) => {
    const session = await new EditorSession('toolwright').initialize();
    const text = toText(tools);
    const opening = await timed(() => session.open(text, isYaml(text) ? 'yaml' : 'json'));
    return (act ? act(session, tools) : Promise.resolve(opening)).finally(() => session.stop());
  };
}

function onCommandLine(toText: (tools: Tools) => string, command: string, ...flags: string[]): Case {
  return (tools, folder) => {
    const text = toText(tools);
    const file = join(folder, isYaml(text) ? 'case.yaml' : 'case.json');
    writeFileSync(file, text);
    return timeProcess(CLI, command, file, ...flags);
  };
}

const edited = (session: EditorSession, ...edits: TextEdit[]): Promise<number> =>
  timed(() => (session.edit(...edits), session.diagnostics()));
const typing = async (session: EditorSession): Promise<number> => {
  const typist = new Typist(session);
  return median(await repeat(20, () => typist.timeEdit()));
};
/** Types a character after a landmark and takes it out again; the slower of the two counts. */
const toggling =
  (landmark: string, character: string) =>
  async (session: EditorSession): Promise<number> => {
    const start = session.buffer.text.indexOf(landmark) + landmark.length;
    return median(
      await repeat(9, async () =>
        Math.max(
          await edited(session, { start, end: start, text: character }),
          await edited(session, { start, end: start + 1, text: '' }),
        ),
      ),
    );
  };

const plain = (tools: Tools): string => pretty(withSearch(tools));
const minified = (tools: Tools): string => JSON.stringify(withSearch(tools));
const faulty = (tools: Tools): string =>
  pretty([SEARCH_TOOLS.bm25, ...tools.map((tool) => ({ ...tool, deferLoading: true }))]);
const inYaml = (toText: (tools: Tools) => string) => (tools: Tools) => dump(JSON.parse(toText(tools)));
const inTwenties = (tools: Tools): Tools[] =>
  Array.from({ length: tools.length / 20 }, (_, index) => tools.slice(20 * index, 20 * index + 20));
const groups = (tools: Tools): string =>
  JSON.stringify({ groups: inTwenties(tools).map((group) => ({ tools: group })) }, undefined, 2);
const trace = (tools: Tools): string =>
  inTwenties(tools)
    .map((sent) => JSON.stringify({ body: { model: 'claude-haiku-5-5', tools: sent, messages: [] } }))
    .join('\n');
const hugeTool = (tools: Tools): string =>
  plain([
    {
      name: 'huge',
      input_schema: {
        type: 'object',
        properties: Object.fromEntries(
          tools.slice(0, tools.length / 7).map((tool, index) => [`p${index}`, tool.input_schema]),
        ),
      },
    },
  ]);
const searches = (tools: Tools): string => {
  const saved = tools
    .filter((_tool, index) => index % 10 === 0)
    .map(({ name, description }, index) => ({
      ...(index % 5 === 0 ? { pattern: name } : { query: (asString(description) || 'x').slice(0, 60) }),
      expect: [name],
    }));
  return pretty({ tools: withSearch(tools), searches: saved });
};
/** Five for each tenth tool. Each has two words of its tool and two of another, so that many of them fail. */
const missedQueries = (tools: Tools): string => {
  const wordsOf = (index: number, from: number): string[] =>
    (asString(tools[index % tools.length]!.description) || 'x').split(/\s+/).slice(from, from + 2);
  const saved = Array.from({ length: tools.length / 2 }, (_, index) => {
    const wanted = 10 * Math.floor(index / 5);
    const query = ['find', ...wordsOf(wanted, index % 5), ...wordsOf(7 * wanted + 501, 1 + (index % 2))].join(' ');
    return { query: query.slice(0, 200), expect: [tools[wanted]!.name] };
  });
  return pretty({ tools: withSearch(tools), searches: saved });
};
const turn = (name: Json | undefined, id: number): Json[] => [
  { role: 'assistant', content: [{ type: 'tool_use', id: `toolu_${id}`, name, input: {} }] },
  {
    role: 'user',
    content: [
      { type: 'tool_result', tool_use_id: `toolu_${id}`, content: [{ type: 'tool_reference', tool_name: name }] },
      { type: 'text', text: 'Go on. '.repeat(60) },
    ],
  },
];
const history = (tools: Tools): string =>
  pretty({
    model: 'claude-haiku-5-5',
    tools: withSearch(tools.slice(0, 100)),
    messages: tools.flatMap((_tool, index) => turn(tools[index % 100]!.name, index)),
  });
const unrelated = (tools: Tools): string =>
  pretty(
    [...tools, ...tools].map(({ name, description, input_schema }) => ({
      id: name,
      text: description,
      data: input_schema,
    })),
  );

const CASES: Record<string, Case> = {
  'Minified: open': inEditor(minified),
  'Minified: edit': inEditor(minified, typing),
  'A quote near the top': inEditor(plain, toggling('"description": ', '"')),
  'A brace near the top': inEditor(plain, toggling('"input_schema": ', '{')),
  'A quote near the top, minified': inEditor(minified, toggling('"description":', '"')),
  'Pasting a tenth more tools': inEditor(plain, (session, tools) =>
    edited(session, {
      start: 1,
      end: 1,
      text: `${pretty(tools.slice(0, tools.length / 10).map((tool, index) => ({ ...tool, name: `pasted_${index}` }))).slice(1, -1)},`,
    }),
  ),
  'Formatting, as one edit a line': inEditor(plain, async (session) => {
    const edits = format(session.buffer.text, undefined, { tabSize: 4, insertSpaces: true }).map(
      ({ offset, length, content }) => ({ start: offset, end: offset + length, text: content }),
    );
    const contentChanges = edits.map((edit) => ({ range: session.buffer.rangeOf(edit), text: edit.text })).reverse();
    return timed(() =>
      Promise.all([
        session.connection.sendNotification('textDocument/didChange', {
          textDocument: { uri: session.uri, version: 2 },
          contentChanges,
        }),
        session.diagnostics(),
      ]),
    );
  }),
  'A fault in every tool: open': inEditor(faulty),
  'A fault in every tool: edit': inEditor(faulty, toggling('"description": "', 'x')),
  'A fault in every tool: fix all, in the editor': inEditor(faulty, async (session) => {
    const [action] = await session.request<object[]>('textDocument/codeAction', {
      range: session.buffer.rangeOf({ start: 0, end: 0 }),
      context: { diagnostics: [], only: ['source.fixAll'] },
    });
    return timed(() => session.connection.sendRequest('codeAction/resolve', action));
  }),
  'A fault in every tool: `check --fix`': onCommandLine(faulty, 'check', '--fix'),
  'Set up tool search, in the editor': inEditor(pretty, (session) =>
    timed(() => session.request('toolwright/setUpSearch', { mode: 'bm25', keep: [] })),
  ),
  '`defer`': onCommandLine(pretty, 'defer'),
  '`search --query`': onCommandLine(plain, 'search', '--query', 'create an issue'),
  'The budget chart after an edit': inEditor(plain, async (session) => {
    const typist = new Typist(session);
    return median(
      await repeat(10, () => timed(() => (typist.type(), session.request('toolwright/budget', { heaviest: 100 })))),
    );
  }),
  'The outline after an edit': inEditor(plain, async (session) => {
    const typist = new Typist(session);
    return median(await repeat(10, () => timed(() => (typist.type(), session.request('textDocument/documentSymbol')))));
  }),
  'Groups of 20 tools: edit': inEditor(groups, toggling('"description": "', 'x')),
  'A trace of requests with 20 tools: open': inEditor(trace),
  'A trace of requests with 20 tools: edit': inEditor(trace, toggling('"description":"', 'x')),
  'YAML: open': inEditor(inYaml(plain)),
  'YAML: edit': inEditor(inYaml(plain), toggling('\n- name: ', 'x')),
  'YAML: an open quote near the top': inEditor(inYaml(plain), toggling('\n- name: ', '"')),
  'YAML: `check`': onCommandLine(inYaml(plain), 'check'),
  'YAML, a fault in every tool: `check --fix`': onCommandLine(inYaml(faulty), 'check', '--fix'),
  'One tool of 0.1 or 1 MB: edit': inEditor(hugeTool, toggling('"name": "huge', 'x')),
  '100 or 1,000 saved searches: edit a tool': inEditor(searches, toggling('"description": "', 'x')),
  '100 or 1,000 saved searches: edit a search': inEditor(searches, toggling('"query": "', 'x')),
  '100 or 1,000 saved searches: `test`': onCommandLine(searches, 'test'),
  '500 or 5,000 queries, many of which fail: `test`': onCommandLine(missedQueries, 'test'),
  'The same: `tune`': onCommandLine(missedQueries, 'tune'),
  'The same: Tune, in the editor': inEditor(missedQueries, (session) =>
    timed(() => session.request('toolwright/tune')),
  ),
  'A history of 1 or 10 MB: edit a tool': inEditor(history, toggling('"description": "', 'x')),
  'A history of 1 or 10 MB: edit a message': inEditor(history, toggling('"text": "Go', 'x')),
  '2 or 20 MB that is no catalog: open': inEditor(unrelated),
  '2 or 20 MB that is no catalog: edit': inEditor(unrelated, toggling('"text": "', 'x')),
  '`check` on 500 or 5,000 unrelated files'(tools, folder) {
    const root = join(folder, `unrelated-${tools.length}`);
    tools.slice(0, tools.length / 2).forEach(({ name, input_schema }, index) => {
      mkdirSync(join(root, String(index % 100)), { recursive: true });
      writeFileSync(join(root, String(index % 100), `${index}.json`), pretty({ id: name, data: input_schema }));
    });
    writeFileSync(join(root, 'tools.json'), plain(tools.slice(0, 1)));
    return timeProcess(CLI, 'check', root);
  },
  async '`logs` on 0.1 or 1 GB, in a 256 MB heap'(tools, folder) {
    const [catalog, log] = [join(folder, 'case.json'), join(folder, 'log.jsonl')];
    const sent = withSearch(tools.slice(0, 40));
    writeFileSync(catalog, pretty(sent));
    for (let id = 0, size = 0; size < tools.length * 1e5; id++) {
      const search = {
        type: 'server_tool_use',
        id: `srvtoolu_${id}`,
        name: 'tool_search_tool_bm25',
        input: { query: `query ${id % 500}` },
      };
      const result = {
        type: 'tool_search_tool_result',
        tool_use_id: search.id,
        content: { tool_references: [{ tool_name: sent[id % 40]!.name }] },
      };
      const line = `${JSON.stringify({ request: { tools: sent, messages: turn(sent[1]!.name, id) }, response: { role: 'assistant', content: [search, result] } })}\n`;
      appendFileSync(log, line);
      size += line.length;
    }
    return timeProcess('--max-old-space-size=256', CLI, 'logs', catalog, log).finally(() => rmSync(log));
  },
};

export async function measureHardCases(tools: Tools, folder: string, filter = ''): Promise<void> {
  printHeading('Case', '1,000 tools', '10,000 tools');
  for (const [name, run] of Object.entries(CASES)) {
    if (name.includes(filter))
      printRow(name, figure(await run(tools.slice(0, 1000), folder)), figure(await run(tools, folder)));
  }
}
