import { basename } from 'node:path';
import { parse, type ParseError } from 'jsonc-parser';
import { parseArgsStringToArgv } from 'string-argv';
import type { JsonObject } from '../../../server/src/shared/json.ts';
import { withoutPasswords } from './masking.ts';
import type { Input, McpServer } from './server.ts';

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

/** Reads the config of VS Code, Cursor, Claude Code or Claude Desktop. Variables are left for `withVariables`. */
export function readMcpConfig(text: string, path: string): McpServer[] {
  const errors: ParseError[] = [];
  const config = parse(text, errors, { allowTrailingComma: true }) as
    | { servers?: object; mcpServers?: object; inputs?: unknown }
    | null
    | undefined;
  if (errors.length > 0) throw new Error(`${basename(path)} is not valid JSON.`);
  const strings = (value: unknown): Record<string, string> =>
    Object.fromEntries(
      Object.entries(value ?? {}).flatMap(([key, item]) => (item === null ? [] : [[key, String(item)]])),
    );
  const optional = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
  const inputs = Object.values<JsonObject | null>({ ...(config?.inputs as object) }).flatMap((input): Input[] =>
    typeof input?.id === 'string'
      ? [
          {
            id: input.id,
            description: optional(input.description),
            default: optional(input.default),
            isPassword: input.password === true,
          },
        ]
      : [],
  );
  return Object.entries<JsonObject | null>({ ...config?.mcpServers, ...config?.servers }).map(([name, server]) => ({
    name,
    disabled: server?.disabled === true,
    inputs,
    ...(typeof server?.url === 'string'
      ? { url: server.url, headers: strings(server.headers), isSse: server.type === 'sse' }
      : {
          command: optional(server?.command) ?? '',
          args: Object.values(strings(server?.args)),
          env: strings(server?.env),
          unsetEnv: Object.entries(server?.env ?? {}).flatMap(([key, item]) => (item === null ? key : [])),
          cwd: optional(server?.cwd) ?? '.',
          envFile: optional(server?.envFile),
        }),
  }));
}

/** Reads `Name: value`. */
export function parseHeader(line: string): Record<string, string> | undefined {
  const [, name, value] = /^\s*([\w-]+)\s*:\s*(.*?)\s*$/.exec(line) ?? [];
  return name === undefined ? undefined : { [name]: value! };
}
