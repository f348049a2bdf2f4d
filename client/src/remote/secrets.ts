import { unescape } from 'node:querystring';
import { REDACTED } from '../../../server/src/protocol.ts';
import type { McpServer } from './mcp-config.ts';

/** Anything shorter turns up in ordinary text by chance. */
const MIN_LENGTH = 6;

const SECRET_WORD = /key|token|secret|passw|pass\b|passphrase|pwd|credential|auth(?!or\b)|cookie|_pat\b|dsn/i;
/** `AUTH_TYPE` and `--token-file` say something about a secret without holding one. */
const ABOUT_A_SECRET = /[_-](type|mode|method|scheme|provider|name|file|path|dir|url)$|^(old)?pwd$/i;

export function isSecretName(name: string): boolean {
  return SECRET_WORD.test(name) && !ABOUT_A_SECRET.test(name);
}

/** Everything that a server was given and that could be a credential. `env` has the inherited variables too. */
export function secretsOf(server: McpServer, env: Record<string, string>): string[] {
  const given = 'url' in server ? [] : [...server.args, ...Object.values(server.env)];
  const random = given.map((text) => text.replace(/^-[\w-]+=/, '')).filter(looksRandom);
  return [...labelledSecretsOf(server, env), ...random];
}

/** Those that a name or a place shows to be secret. */
function labelledSecretsOf(server: McpServer, env: Record<string, string> = {}): string[] {
  if ('url' in server) {
    const headers = Object.entries(server.headers).filter(
      ([name]) => !/^(accept|content-type|user-agent)$/i.test(name),
    );
    return [...inUrl(server.url), ...headers.flatMap(([, value]) => withParts(value))];
  }
  const pairs = server.args.flatMap((arg, index): [string, string][] => {
    const [, name, value] = /^(?:--(?:env|header)=)?([\w-]+)(?:=|:\s+)(.*)$/s.exec(arg) ?? [];
    if (name !== undefined) return [[name, value!]];
    return /^-[\w-]+$/.test(arg) ? [[arg, server.args[index + 1] ?? '']] : [];
  });
  const named = [...Object.entries(env), ...pairs]
    .filter(([name, value]) => isSecretName(name) && !/^(~|--|\/.*\/|true$|false$)/.test(value))
    .flatMap(([, value]) => withParts(value));
  return [...named, ...[...server.args, ...Object.values(env)].flatMap(inText)];
}

/** `Bearer abc` can come back as `abc` alone. */
function withParts(value: string): string[] {
  return [value, value.split(' ').at(-1)!];
}

/** Names such as `analytics2024prod` have digits too, but few, and in one place. */
function looksRandom(text: string): boolean {
  if (!/^(?=.*\d)[\w.+=:-]{12,}$/.test(text)) return false;
  return /\d{10}|[a-z\d]{20}/i.test(text) || text.split(/(?<=[a-z])(?=\d)|(?<=\d)(?=[a-z])/i).length > 3;
}

const NAME_AND_VALUE = /(?<![\w-])([\w-]+)["']?\s*[=:]\s*["']?(?=(?:(?:bearer|basic|token) +)?([^\s"';&,]+))/gi;

/** Within a longer text: headers as JSON, a connection string, a shell's command line. */
function inText(text: string): string[] {
  return [
    ...Array.from(text.matchAll(NAME_AND_VALUE)).flatMap(([, name, value]) => (isSecretName(name!) ? value! : [])),
    ...Array.from(text.matchAll(/\bbearer +([^\s"']+)/gi), ([, token]) => token!),
    ...(text.match(/\b[a-z][a-z\d+.-]*:\/\/[^\s"']+/gi) ?? []).flatMap(inUrl),
  ];
}

function inUrl(text: string): string[] {
  if (!URL.canParse(text)) return [];
  const { username, password, pathname } = new URL(text);
  return withDecoded([
    password || username,
    password && `${username}:${password}`,
    ...parametersIn(text).flatMap(([name, value]) => (isSecretName(name) || looksRandom(value) ? value : [])),
    ...pathname.split('/').filter((part) => looksRandom(part) || /^(?=.*\d)[\w.=-]{20,}$/.test(part)),
  ]);
}

function parametersIn(text: string): [string, string][] {
  return Array.from(text.matchAll(/[?&]([\w.-]+)=([^&\s"']+)/g), ([, name, value]) => [name!, value!]);
}

function withDecoded(parts: readonly string[]): string[] {
  return [...parts, ...parts.map((part) => unescape(part))];
}

/** Values that are more likely settings than secrets. A message can do without them, but a tool cannot. */
export function suspectsOf(server: McpServer): string[] {
  const variables = 'url' in server ? [] : Object.values(server.env);
  const parameters = ('url' in server ? [server.url] : [...server.args, ...variables]).flatMap(parametersIn);
  return [
    ...withDecoded(parameters.map(([, value]) => value)),
    ...variables.filter((value) => /^(?=.*\d)[\w.+=-]{12,}$/.test(value)),
  ];
}

export function redact(text: string, secrets: readonly string[]): string {
  const spellings = secrets
    .filter(({ length }) => length >= MIN_LENGTH)
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret)]);
  return spellings
    .sort((a, b) => b.length - a.length)
    .reduce((clean, secret) => clean.replaceAll(secret, REDACTED), text);
}

/** A development password such as `postgres` is also a word that the server's tools use, and they must stay whole. */
export function withoutPlainWords(secrets: readonly string[]): string[] {
  return secrets.filter((secret) => !/^[a-z]{1,11}$/.test(secret));
}

/** The command or address, fit to be shown. */
export function describeServer(server: McpServer): string {
  // A literal value may be a secret. Which variables a config hands over is what the user needs to see.
  const hide = (value: string): string =>
    Array.from(value.matchAll(/\$\{((?:env:|input:)?[^}:]+)/g), ([, name]) => `\${${name}}`).join(' ') || '…';
  if ('url' in server) {
    const headers = Object.entries(server.headers).map(([name, value]) => `${name}: ${hide(value)}`);
    return [redact(server.url, [...labelledSecretsOf(server), ...suspectsOf(server)]), ...headers].join(', ');
  }
  const words = [server.command, ...server.args].map((word) =>
    /^[\w@%+=:,./\\${}-]+$/.test(word) ? word : JSON.stringify(word),
  );
  const variables = Object.entries(server.env).map(([name, value]) => `${name}=${hide(value)}`);
  return [
    ...variables,
    redact(
      words.join(' '),
      labelledSecretsOf(server).filter((secret) => /^[\w.+=:-]+$/.test(secret)),
    ),
  ].join(' ');
}
