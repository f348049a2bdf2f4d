// What an MCP server was given that is plainly a credential: its name or its place says so.
import { unescape } from 'node:querystring';
import type { Json } from '../../../server/src/protocol.ts';
import type { McpServer } from './mcp-config.ts';

export interface Credential {
  value: string;
  /** Such as "the header Authorization". It never holds the value. */
  origin: string;
}

const SECRET_WORD =
  /key(?!board|word)|token(?!s|iz)|secret|passw|pass\b|passphrase|pwd|credential|auth(?!or(?!iz))|cookie|_pat\b/i;
/** `AUTH_TYPE` and `--token-file` say something about a secret without holding one, and `SORT_KEY` is no secret. */
const NAMES_A_SETTING =
  /[_-](type|mode|method|scheme|provider|name|file|path|dir|url|host|region|scopes?|sock)$|^(old)?pwd$|(project|space|sort|partition|primary|public)[_-]?key$/i;
/** A path, a switch or the next flag. */
const IS_A_SETTING = /^(~|--|\/.*\/|true$|false$)/;

export function isSecretName(name: string): boolean {
  return SECRET_WORD.test(name) && !NAMES_A_SETTING.test(name);
}

/** `env` is all that the server's process gets, the inherited variables too. */
export function credentialsOf(server: McpServer, env: Record<string, string> = {}): Credential[] {
  const named = (kind: string, pairs: [string, string][]): Credential[] =>
    pairs
      .filter(([name, value]) => isSecretName(name) && !IS_A_SETTING.test(value))
      // `Bearer abc` can come back as `abc` alone.
      .flatMap(([name, value]) =>
        [value, value.split(' ').at(-1)!].map((part) => ({ value: part, origin: `${kind} ${name}` })),
      );
  const texts = 'url' in server ? [server.url] : [server.command, ...server.args, ...Object.values(env)];
  return [
    ...('url' in server
      ? named('the header', Object.entries(server.headers))
      : [...named('the variable', Object.entries(env)), ...named('the argument', pairsAmong(server.args))]),
    ...named('the setting', texts.flatMap(pairsIn)),
    ...texts.flatMap(passwordsIn).map((value) => ({ value, origin: 'the password in an address' })),
  ].filter(({ value }) => value !== '');
}

/** `--token abc`, `--token=abc`, `TOKEN=abc` and `X-Api-Key: abc`. */
function pairsAmong(args: readonly string[]): [string, string][] {
  return args.flatMap((arg, index): [string, string][] => {
    const [, name, value] = /^(?:--(?:env|header)=)?([\w-]+)(?:=|:\s+)(.*)$/s.exec(arg) ?? [];
    if (name !== undefined) return [[name, value!]];
    return /^-[\w-]+$/.test(arg) ? [[arg, args[index + 1] ?? '']] : [];
  });
}

const NAME_AND_VALUE =
  /(?<![\w-])([\w-]+)["']?\s*[=:]\s*(?=(?:"(?:bearer |basic )?([^"]+)"|'([^']+)'|(?:(?:bearer|basic|token) +)?([^\s"';&,]+)))/gi;

/** Within a longer text: headers as JSON, a connection string, a URL's parameters, a shell's command line. */
function pairsIn(text: string): [string, string][] {
  return Array.from(text.matchAll(NAME_AND_VALUE), ([, name, double, single, bare]) => [
    name!,
    (double ?? single ?? bare)!,
  ]);
}

/**
 * No URL parser is asked: connection strings name several hosts or no scheme, and passwords are pasted in unescaped. So
 * the password runs from the first colon after the user to the last `@`. `npm:name@1`, `C:\@scope` and
 * `image:tag@sha256:` hold none.
 */
export const USER_AND_PASSWORD =
  /(?<=^|[\s"'`=(]|\/\/)(?!(?:npm|jsr|github):|[A-Za-z]:[\\/])([^\s"'`=:/]{0,100}):(?!\/\/)(\S{1,300})@(?!sha256:)/g;
/** A token in the user's place, as in `https://TOKEN@host`. */
const USER_ALONE = /(?<=\/\/)[^\s:/@]{12,300}(?=@)/g;

function passwordsIn(text: string): string[] {
  const passwords = Array.from(text.matchAll(USER_AND_PASSWORD)).flatMap(([, user, password]) => [
    `${user}:${password}`,
    password!,
  ]);
  return [...passwords, ...(text.match(USER_ALONE) ?? [])];
}

/** From this length on, a value does not turn up inside another word by chance. */
const DISTINCT_LENGTH = 12;

/** Finds values however a program may have escaped them, the longest first. */
export function patternFor(values: readonly string[]): RegExp {
  const spellings = values.flatMap((value) => [
    value,
    unescape(value),
    encodeURIComponent(value.toWellFormed()),
    JSON.stringify(value).slice(1, -1),
  ]);
  const alternatives = [...new Set(spellings)]
    .filter((spelling) => spelling.trim() !== '')
    .sort((a, b) => b.length - a.length)
    .map((spelling) => {
      const literal = spelling.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
      return spelling.length < DISTINCT_LENGTH ? `(?<![A-Za-z\\d])${literal}(?![A-Za-z\\d])` : literal;
    });
  return new RegExp(alternatives.join('|') || '(?!)', 'g');
}

/** A development password such as `postgres` is also a word that the server's tools use. */
const ORDINARY = /^(.{0,5}|[A-Za-z][a-z]{1,10}|\d{6})$/;

/** The first credential that stands in a tool, in a key or in a value. */
export function findLeak(
  tools: readonly Json[],
  credentials: readonly Credential[],
): { tool: Json; origin: string } | undefined {
  const patterns = credentials
    .filter(({ value }) => !ORDINARY.test(value))
    .map(({ value, origin }) => ({ pattern: patternFor([value]), origin }));
  for (const tool of tools) {
    const text = textsIn(tool).join('\n');
    const leaked = patterns.find(({ pattern }) => text.search(pattern) >= 0);
    if (leaked) return { tool, origin: leaked.origin };
  }
  return undefined;
}

function textsIn(value: Json | undefined): string[] {
  if (typeof value !== 'object' || value === null) return [String(value)];
  return Object.entries(value).flatMap(([key, member]) => [key, ...textsIn(member)]);
}
