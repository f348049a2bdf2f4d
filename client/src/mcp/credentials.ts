// What an MCP server was given that may be a credential, going by its name or its place.
import { existsSync } from 'node:fs';
import { unescape } from 'node:querystring';
import type { Json } from '../../../server/src/shared/json.ts';
import type { McpServer } from './server.ts';

export interface Credential {
  value: string;
  /** Such as "the header Authorization". It never holds the value. */
  origin: string;
  /** Beyond doubt. Any other is only kept out of messages. */
  isPlain: boolean;
}

const HINTS_AT_SECRET = /key|token|secret|pass|pwd|credential|auth|cookie|(^|[_-])(pw|pat)\b/i;
/** The last word says what a value is: `TOKEN_LIMIT` is a limit, and `API_KEY_HEADER` a header. */
const NAMES_SECRET =
  /(key|key_base|token|secret|passw(or)?d|passphrase|pwd|credentials?|authorization|cookie|(^|[_-])(pass|pw|pat|auth))[_-]?\d*$/i;
const NAMES_SETTING = /^--no-|[_-](file|path|dir)$|(project|space|sort|partition|primary|public)[_-]?key$/i;
/** A development password such as `postgres` is also a word that the server's tools use. */
const ORDINARY = /^(.{0,5}|[a-z]{1,11}|\d{6})$/;

/** The credential that a name stands for, if it does. */
export function named(kind: string, name: string, value: string): Credential[] {
  const isSwitchOrPath = /^(--|~\/|\.\.?\/|true$|false$)/.test(value) || (value.startsWith('/') && existsSync(value));
  if (!HINTS_AT_SECRET.test(name) || NAMES_SETTING.test(name) || isSwitchOrPath) return [];
  // `Bearer abc` can come back as `abc` alone.
  return [value, value.split(' ').at(-1)!].map((part) => credential(part, `${kind} ${name}`, NAMES_SECRET.test(name)));
}

export function credential(value: string, origin: string, isPlain = true): Credential {
  return { value, origin, isPlain: isPlain && !ORDINARY.test(value) };
}

/** `env` is all that the server's process gets, the inherited variables too. */
export function credentialsOf(server: McpServer, env: Record<string, string> = {}): Credential[] {
  const among = (kind: string, pairs: [string, string][]): Credential[] =>
    pairs.flatMap(([name, value]) => named(kind, name, value));
  const texts = 'url' in server ? [server.url] : [server.command, ...server.args, ...Object.values(env)];
  const flags = 'url' in server ? [] : pairsAmong(server.args);
  // As curl takes them.
  const logins = flags.flatMap(([name, value]) => (/^(-u|--user)$/.test(name) ? `${value}@` : []));
  return [
    ...among('the header', 'url' in server ? Object.entries(server.headers) : []),
    ...among('the variable', Object.entries(env)),
    ...among('the argument', flags),
    ...among('the setting', texts.flatMap(pairsIn)),
    ...[...texts, ...logins].flatMap(passwordsIn),
  ];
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
/** In `Server=db;Password=a b,c;` only a semicolon ends the value. */
const UP_TO_SEMICOLON = /(?<=;\s?)(password|pwd)=([^;]+)/gi;

/** Within a longer text: headers as JSON, a connection string, a URL's parameters, a shell's command line. */
function pairsIn(text: string): [string, string][] {
  return [...text.matchAll(NAME_AND_VALUE), ...text.matchAll(UP_TO_SEMICOLON)].map(([, name, double, single, bare]) => [
    name!,
    (double ?? single ?? bare)!,
  ]);
}

/**
 * No URL parser is asked: connection strings name several hosts or no scheme, and passwords are pasted in unescaped. So
 * the password runs from the first colon after the user to the last `@`. `npm:name@1`, `C:\@scope`,
 * `http://host:80/@me` and `image:tag@sha256:` hold none.
 */
export const USER_AND_PASSWORD =
  /(?<=^|[\s"'`=(]|\/\/)(?!(?:npm|jsr|github):|[A-Za-z]:[\\/]|(?<=https?:\/\/)[\w.-]+:\d+\/)([^\s"'`=:/]{0,100}):(?!\/\/)(\S{1,300})@(?!sha256:)/g;
/** Where a whole value is one address, its password may hold a space, or follow a slash as in Oracle's. */
const WHOLE_ADDRESSES = [/^(?:-[\w-]+=)?[\w+:-]+:\/\/([\w.-]*):(\S*(?: \S*){1,5})@/g, /^(\w+)\/([^\s/]+)@[\w.-]+:\d+/g];
/** As in `https://TOKEN@host`. */
const USER_ALONE = /(?<=\/\/)[^\s:/@]{12,300}(?=@)/g;

function passwordsIn(text: string): Credential[] {
  const origin = 'the password in an address';
  const pairs = [USER_AND_PASSWORD, ...WHOLE_ADDRESSES].flatMap((pattern) => [...text.matchAll(pattern)]);
  return [
    ...pairs.flatMap(([, user, password]) => [
      // Beside its user even a plain word is the password, unless the two are what every manual shows.
      credential(`${user}:${password}`, origin, password !== user && !/^pass(word)?$/.test(password!)),
      credential(password!, origin),
    ]),
    ...(text.match(USER_ALONE) ?? []).map((user) => credential(user, origin, /\d/.test(user))),
  ];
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

/** The first plain credential that stands in a tool, in a key or in a value. */
export function findLeak(
  tools: readonly Json[],
  credentials: readonly Credential[],
): { tool: Json; origin: string } | undefined {
  const patterns = credentials
    .filter(({ isPlain }) => isPlain)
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
