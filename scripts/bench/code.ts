// The measures on source code, each against its yardstick in the same run.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { asObject, asString, valueAt, type JsonObject } from '../../server/src/shared/json.ts';
import { pretty, withSearch } from './catalog.ts';
import { EditorSession } from './editor-session.ts';
import { CLI, compare, median, printHeading, repeat, timeProcess } from './measure.ts';
import { Typist } from './typist.ts';

const TOOLS_A_FILE = 100;
const LINES_A_TOOL = 20;
const UNRELATED_FILES = 5000;

const READ_ALL = `const fs = require('node:fs');
for (const file of fs.readdirSync(process.argv[1], { recursive: true, withFileTypes: true }))
  if (file.isFile()) fs.readFileSync(file.parentPath + '/' + file.name, 'utf8');`;

interface Parts {
  name: string;
  description: string;
  parameters: { name: string; description: string }[];
}

interface Language {
  id: string;
  extension: string;
  manifest: string;
  file: (tools: readonly Parts[]) => string;
  entryPoint: (modules: readonly string[]) => string;
}

/** Each tool is filled up to its number of lines with the code of a handler. */
function padded(head: string[], filler: (line: number) => string, tail: string[]): string[] {
  return [
    ...head,
    ...Array.from({ length: LINES_A_TOOL - head.length - tail.length }, (_, line) => filler(line)),
    ...tail,
  ];
}

const LANGUAGES: Language[] = [
  {
    id: 'typescript',
    extension: 'ts',
    manifest: 'package.json',
    file: (tools) =>
      [
        'import { z } from "zod";',
        'export function register(server: McpServer) {',
        ...tools.flatMap(({ name, description, parameters }) =>
          padded(
            [
              `  server.registerTool(${name}, {`,
              `    description: ${description},`,
              '    inputSchema: {',
              ...parameters.map((each) => `      ${each.name}: z.string().optional().describe(${each.description}),`),
              '    },',
              '  }, async (input) => {',
            ],
            (line) => `    const step${line} = await client.send({ input, page: ${line} });`,
            ['  });'],
          ),
        ),
        '}',
      ].join('\n'),
    entryPoint: (modules) =>
      [
        ...modules.map((name) => `import { register as ${name} } from "./${name}.js";`),
        'const server = new McpServer({ name: "bench" }, { capabilities: { tools: {} } });',
        ...modules.map((name) => `${name}(server);`),
      ].join('\n'),
  },
  {
    id: 'python',
    extension: 'py',
    manifest: 'pyproject.toml',
    file: (tools) =>
      [
        'from typing import Annotated',
        'from pydantic import Field',
        'from main import mcp',
        ...tools.flatMap(({ name, description, parameters }, index) =>
          padded(
            [
              `@mcp.tool(name=${name})`,
              `async def tool_${index}(`,
              ...parameters.map(
                (each) => `    ${each.name}: Annotated[str, Field(description=${each.description})] = "",`,
              ),
              '):',
              `    ""${description}""`,
            ],
            (line) => `    step${line} = await client.send(locals(), page=${line})`,
            [''],
          ),
        ),
      ].join('\n'),
    entryPoint: (modules) =>
      [
        'from mcp.server.fastmcp import FastMCP',
        'mcp = FastMCP("bench")',
        ...modules.map((name) => `import ${name}`),
      ].join('\n'),
  },
];

function partsOf(tool: JsonObject): Parts {
  const parameters = Object.entries(asObject(valueAt(tool, ['input_schema', 'properties'])) ?? {}).slice(0, 8);
  return {
    name: JSON.stringify(tool.name),
    description: JSON.stringify(tool.description || 'None.'),
    parameters: parameters.map(([name, schema], index) => ({
      name: `${name.replace(/^\d|\W/g, '_')}_${index}`,
      description: JSON.stringify(asString(valueAt(schema, ['description'])) ?? ''),
    })),
  };
}

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** Returns the text of its first file of tools, `part0`. */
function writePackage(folder: string, language: Language, tools: readonly JsonObject[]): string {
  const files = Array.from({ length: tools.length / TOOLS_A_FILE }, (_, index) =>
    language.file(tools.slice(index * TOOLS_A_FILE, (index + 1) * TOOLS_A_FILE).map(partsOf)),
  );
  const modules = files.map((_text, index) => `part${index}`);
  for (const [index, text] of files.entries()) write(join(folder, `${modules[index]}.${language.extension}`), text);
  write(join(folder, `main.${language.extension}`), language.entryPoint(modules));
  write(join(folder, language.manifest), language.id === 'python' ? '' : '{}');
  return files[0]!;
}

async function timeKeystrokes(session: EditorSession, text: string, languageId: string): Promise<number> {
  await session.initialize();
  await Promise.all([session.open(text, languageId), Promise.race([session.refreshed(), sleep(5000)])]);
  const typist = new Typist(session);
  return median(await repeat(100, () => typist.timeEdit()).finally(() => session.stop()));
}

const timeRuns = async (...args: string[]): Promise<number> => median(await repeat(7, () => timeProcess(...args)));

export async function measureCode(tools: readonly JsonObject[], folder: string): Promise<void> {
  printHeading('Measure', 'Toolwright', 'Yardstick', 'Result', 'Target', '');
  const inJson = await timeKeystrokes(new EditorSession('toolwright'), pretty(withSearch(tools)), 'json');
  const bareStart = await timeRuns('-e', '');
  for (const language of LANGUAGES) {
    const [large, small] = [join(folder, `large-${language.id}`), join(folder, `small-${language.id}`)];
    const text = writePackage(large, language, tools.slice(0, 1000));
    const session = new EditorSession('toolwright', [], pathToFileURL(join(large, `part0.${language.extension}`)).href);
    const keystroke = await timeKeystrokes(session, text, language.id);
    compare(
      `Edit in 2,000 lines of a 1,000-tool package, ${language.id}`,
      keystroke,
      'our edit in 10,000 tools of JSON',
      inJson,
      1 / 2,
    );
    writePackage(small, language, tools.slice(0, TOOLS_A_FILE));
    compare(
      `\`check\` on a 100-tool server, ${language.id}`,
      await timeRuns(CLI, 'check', small),
      'a bare start of Node',
      bareStart,
      1 / 10,
    );
  }

  const unrelated = join(folder, 'unrelated');
  const code = Array.from(
    { length: 100 },
    (_, line) => `export const step${line} = (input) => send({ input, page: ${line} });`,
  ).join('\n');
  for (let index = 0; index < UNRELATED_FILES; index++)
    write(join(unrelated, `folder${index % 250}`, `file${index}.ts`), code);
  write(join(unrelated, 'tools.json'), pretty(tools.slice(0, 1)));
  compare(
    '`check` on 5,000 unrelated source files',
    await timeRuns(CLI, 'check', unrelated),
    'reading them',
    await timeRuns('-e', READ_ALL, unrelated),
    1 / 3,
  );
}
