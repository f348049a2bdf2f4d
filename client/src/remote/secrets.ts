import { REDACTED } from '../../../server/src/protocol.ts';
import type { McpServer } from './mcp-config.ts';

export const SECRET_NAME = /key|token|secret|passw|credential|auth|cookie|_pat\b|dsn/i;

/** Anything shorter turns up in ordinary text by chance. */
const MIN_LENGTH = 6;

/** Everything that a server was given and that could be a credential. */
export function secretsOf(server: McpServer, env: Record<string, string>): string[] {
  if ('url' in server)
    return [
      ...inUrl(server.url),
      ...Object.entries(server.headers)
        .filter(([name]) => !/^(accept|content-type|user-agent)$/i.test(name))
        .flatMap(([, value]) => withParts(value)),
    ];
  const named = Object.entries(env)
    .filter(([name, value]) => SECRET_NAME.test(name) && !/^([/~]|true$|false$)/.test(value))
    .map(([, value]) => value);
  const flagged = server.args.flatMap((arg, index) => {
    const [name, ...value] = arg.split(/=|:\s/);
    const previous = server.args[index - 1] ?? '';
    if (value.length > 0 && SECRET_NAME.test(name!)) return arg.slice(name!.length + 1).trim();
    return /^-[\w-]+$/.test(previous) && SECRET_NAME.test(previous) ? arg : [];
  });
  const given = [...Object.values(server.env), ...server.args];
  const random = Object.values(server.env).filter((value) => /^(?=.*\d)[\w.+=-]{12,}$/.test(value));
  return [...[...named, ...flagged].flatMap(withParts), ...random, ...given.flatMap(inUrl)];
}

/** `Bearer abc` can come back as `abc` alone. */
function withParts(value: string): string[] {
  return [value, value.split(' ').at(-1)!];
}

function inUrl(text: string): string[] {
  if (!text.includes('://') || !URL.canParse(text)) return [];
  const { username, password, searchParams, pathname } = new URL(text);
  return [
    password || username,
    password && `${username}:${password}`,
    ...searchParams.values(),
    ...pathname.split('/').filter((part) => /^(?=.*\d)[\w=-]{20,}$/.test(part)),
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
    return [redact(server.url, secretsOf(server, {})), ...headers].join(', ');
  }
  const words = [server.command, ...server.args].map((word) =>
    /^[\w@%+=:,./\\${}-]+$/.test(word) ? word : JSON.stringify(word),
  );
  const variables = Object.entries(server.env).map(([name, value]) => `${name}=${hide(value)}`);
  return [
    ...variables,
    redact(
      words.join(' '),
      secretsOf(server, {}).filter((secret) => /^[\w.+=:-]+$/.test(secret)),
    ),
  ].join(' ');
}
