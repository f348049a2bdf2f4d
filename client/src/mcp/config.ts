import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { parse, type ParseError } from 'jsonc-parser';
import { parseArgsStringToArgv } from 'string-argv';
import type { JsonObject } from '../../../server/src/shared/json.ts';
import { variableForChild } from '../processes/environment.ts';
import { credential, named, type Credential } from './credentials.ts';
import { withoutPasswords } from './masking.ts';
import type { McpServer } from './server.ts';

const ASSIGNMENT = /(\w+)=(?:"([^"]*)"|'([^']*)'|(\S*))\s+/g;

export function serverFromAddress(
  address: string,
  extra: { headers?: Record<string, string>; cwd?: string | undefined } = {},
): McpServer {
  if (/^https?:\/\//i.test(address)) {
    const shown = withoutPasswords(address);
    return { name: URL.canParse(shown) ? new URL(shown).host : 'server', url: address, headers: extra.headers ?? {} };
  }
  // As in a shell, variables may be set in front of the command.
  const [assignments] = new RegExp(`^(?:${ASSIGNMENT.source})*`).exec(address)!;
  const env = Object.fromEntries(
    Array.from(assignments.matchAll(ASSIGNMENT), ([, name, double, single, bare]) => [
      name!,
      (double ?? single ?? bare)!,
    ]),
  );
  const [command = '', ...args] = parseArgsStringToArgv(address.slice(assignments.length));
  return { name: nameFor(command, args), command, args, env, cwd: extra.cwd };
}

const RUNNER = /^(npx|uvx|bunx|pnpx|node|python3?|deno|bun)(\.\w+)?$/;
const GENERIC_NAME = /^(index|main|cli|server|mcp|dist|build|out|src|lib|bin|\.*)(\.\w+)?$/;

/** A runner's first plain argument says more than its own name, and a script's folder more than `dist/index.js`. */
function nameFor(command: string, args: readonly string[]): string {
  const program = (RUNNER.test(basename(command)) ? args.find((arg) => !arg.startsWith('-')) : undefined) ?? command;
  const steps = withoutPasswords(program)
    .split(/[\\/]/)
    .map((step) => step.replace(/^@|@.*/g, ''));
  return steps.findLast((step) => !GENERIC_NAME.test(step)) ?? steps.at(-1)!;
}

export function desktopConfigPath(): string {
  const folders: Partial<Record<NodeJS.Platform, string>> = {
    darwin: join(homedir(), 'Library', 'Application Support'),
    win32: join(homedir(), 'AppData', 'Roaming'),
  };
  return join(folders[process.platform] ?? join(homedir(), '.config'), 'Claude', 'claude_desktop_config.json');
}

/** Reads `.vscode/mcp.json`, `.mcp.json` or Claude Desktop's config. Variables are left for `withVariables`. */
export function readMcpConfig(text: string, path: string): McpServer[] {
  const errors: ParseError[] = [];
  const config = parse(text, errors, { allowTrailingComma: true }) as
    | { servers?: object; mcpServers?: object; inputs?: unknown }
    | null
    | undefined;
  if (errors.length > 0) throw new Error(`${basename(path)} is not valid JSON.`);
  const strings = (value: unknown): Record<string, string> =>
    Object.fromEntries(Object.entries(value ?? {}).map(([key, item]) => [key, String(item)]));
  const optional = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
  const passwordInputs = Object.values<JsonObject | null>({ ...(config?.inputs as object) }).flatMap((input) =>
    input?.password === true ? (optional(input.id) ?? []) : [],
  );
  return Object.entries<JsonObject | null>({ ...config?.mcpServers, ...config?.servers }).map(([name, server]) => ({
    name,
    disabled: server?.disabled === true,
    passwordInputs,
    ...(typeof server?.url === 'string'
      ? { url: server.url, headers: strings(server.headers) }
      : {
          command: optional(server?.command) ?? '',
          args: Object.values(strings(server?.args)),
          env: strings(server?.env),
          cwd: optional(server?.cwd) ?? '.',
          envFile: optional(server?.envFile),
        }),
  }));
}

const VARIABLE = /\$\{(?:(env|input):)?([^}:]+)(?::-([^}]*))?\}/g;

/** Fills in `${env:NAME}`, `${NAME:-default}`, `${workspaceFolder}` and, by asking, `${input:id}`. */
export async function withVariables(
  server: McpServer,
  configPath: string,
  ask: (id: string) => Promise<string | undefined>,
): Promise<{ server: McpServer; credentials: Credential[] }> {
  const folder = resolve(
    basename(dirname(configPath)) === '.vscode' ? dirname(dirname(configPath)) : dirname(configPath),
  );
  const values = new Map<string, string>([
    ['${workspaceFolder}', folder],
    ['${userHome}', homedir()],
  ]);
  const credentials: Credential[] = [];
  const written = JSON.stringify(server);
  for (const [whole, kind, name, fallback] of written.matchAll(VARIABLE)) {
    if (values.has(whole)) continue;
    const value = kind === 'input' ? await ask(name!) : variableForChild(name!, fallback);
    if (value === undefined) throw new Error(`It needs ${whole}, which has no value.`);
    values.set(whole, value);
    credentials.push(...named(kind === 'input' ? 'the input' : 'the variable', name!, value));
    if (kind === 'input' && server.passwordInputs?.includes(name!))
      credentials.push(credential(value, `the input ${name}`));
  }
  const filled = JSON.parse(
    written.replace(VARIABLE, (whole) => JSON.stringify(values.get(whole)).slice(1, -1)),
  ) as McpServer;
  if (!('command' in filled)) return { server: filled, credentials };
  return {
    server: {
      ...filled,
      cwd: resolve(folder, filled.cwd ?? '.'),
      envFile: filled.envFile && resolve(folder, filled.envFile),
    },
    credentials,
  };
}

/** Reads `Name: value`. */
export function parseHeader(line: string): Record<string, string> | undefined {
  const [, name, value] = /^\s*([\w-]+)\s*:\s*(.*?)\s*$/.exec(line) ?? [];
  return name === undefined ? undefined : { [name]: value! };
}
