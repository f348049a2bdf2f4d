// Keeps credentials out of messages. A message can do without a setting, so whatever may be one is hidden.
import { credentialsOf, patternFor, USER_AND_PASSWORD, type Credential } from './credentials.ts';
import type { McpServer } from './server.ts';

const MASK = '[secret]';
/** A shorter setting, or piece of a credential, turns up in ordinary text by chance. */
const MIN_LENGTH = 6;
const MAY_BE_TOKEN = /(?<![\w.+=-])(?=[\w.+=-]*\d)[\w.+=-]{12,}/g;

/** For what a server or its client says. Mask the whole text, and only then cut it. */
export function maskerFor(server: McpServer, credentials: readonly Credential[]): (text: string) => string {
  const values = credentials.map(({ value }) => value);
  // A parser that stumbles over a password quotes it up to the character that it stumbled over.
  const pieces = values.flatMap((value) => value.split(/[\r\n#/?@:;]/));
  const given = 'url' in server ? Object.values(server.headers) : Object.values(server.env);
  const words = 'url' in server ? [server.url] : server.args;
  const settings = [
    ...given,
    ...[...given, ...words].flatMap((text) => (text.includes('://') ? partsOf(text) : tokensIn(text))),
  ];
  const hidden = patternFor([...values, ...[...pieces, ...settings].filter(({ length }) => length >= MIN_LENGTH)]);
  return (text) => withoutPasswords(text.replace(hidden, MASK));
}

/** A shell command as it is written, of which `server` is the reading. */
export function withoutCredentials(command: string, server: McpServer): string {
  const values = credentialsOf(server, 'env' in server ? server.env : {}).map(({ value }) => value);
  return command.replace(patternFor(values), MASK);
}

export function withoutPasswords(text: string): string {
  return text.replace(USER_AND_PASSWORD, `$1:${MASK}@`);
}

/** A path is left whole, since a message about a missing file needs it. */
function tokensIn(arg: string): string[] {
  return /^(\.{0,2}[\\/]|\w:\\|@)/.test(arg) ? [] : (arg.replace(/^-[\w-]+=/, '').match(MAY_BE_TOKEN) ?? []);
}

/** The parts of a URL in which services put a key: its parameters and the steps of its path. */
function partsOf(url: string): string[] {
  const parameters = Array.from(url.matchAll(/[?&][\w.-]+=([^&\s"']+)/g), ([, value]) => value!);
  return [...parameters, ...(url.replace(/^.*?\/\/[^/]*/, '').match(MAY_BE_TOKEN) ?? [])];
}

/** The command or address, fit to be shown before the user agrees to it. */
export function describeServer(server: McpServer): string {
  // Which variables a config hands over is what the user needs to see.
  const variablesIn = (value: string): string =>
    Array.from(value.matchAll(/\$\{((?:env:|input:)?[^}:]+)/g), ([, name]) => `\${${name}}`).join(' ');
  const words = 'url' in server ? [server.url] : [server.command, ...server.args];
  const values = [
    ...credentialsOf(server).map(({ value }) => value),
    ...words
      .filter((word) => word.includes('://'))
      .flatMap(partsOf)
      .filter(({ length }) => length >= MIN_LENGTH),
  ];
  // What a shell would run must never pass for a secret.
  const hidden = patternFor(values.filter((value) => !/\$\(|`/.test(value)));
  const shown = words.map((word) => {
    const masked = word.replace(hidden, (value) => variablesIn(value) || MASK);
    return 'url' in server || /^[\w@%+=:,./\\${}[\]-]+$/.test(masked) ? masked : JSON.stringify(masked);
  });

  const list = (pairs: Record<string, string>, sign: string): string[] =>
    Object.entries(pairs).map(([name, value]) => name + sign + (variablesIn(value) || '…'));
  if (!('url' in server)) return [...list(server.env, '='), ...shown].join(' ');
  // What passed for a password must not hide where the call really goes.
  const host = URL.canParse(server.url) ? new URL(server.url).hostname : '';
  const hiddenHost = shown[0]!.toLowerCase().includes(host) ? [] : [`at ${host}`];
  return [...shown, ...hiddenHost, ...list(server.headers, ': ')].join(', ');
}
