// Gives the variables in a config the meaning that its editor gives them.
import { homedir } from 'node:os';
import { basename, resolve, sep } from 'node:path';
import { variableForChild } from '../processes/environment.ts';
import { workspaceFolderOf } from './config-paths.ts';
import { credential, named, type Credential } from './credentials.ts';
import type { Input, McpServer } from './server.ts';

const VARIABLE = /\$\{(?:(env|input):)?([^}:]+)(?::-([^}]*))?\}/g;

/** The inputs that a server's settings use, each once. */
export function inputsUsedBy(server: McpServer): Input[] {
  const texts =
    'url' in server
      ? [server.url, ...Object.values(server.headers)]
      : [server.command, ...server.args, ...Object.values(server.env), server.cwd ?? '', server.envFile ?? ''];
  const variables = texts.flatMap((text) => [...text.matchAll(VARIABLE)]);
  const ids = new Set(variables.flatMap(([, kind, name]) => (kind === 'input' ? name! : [])));
  return Array.from(ids, (id) => inputOf(server, id));
}

function inputOf({ inputs }: McpServer, id: string): Input {
  return inputs?.find((input) => input.id === id) ?? { id };
}

/** The server as it is started or called, and the values filled in that may be credentials. */
export function withVariables(
  server: McpServer,
  configPath: string,
  valueOf: (input: Input) => string,
): { server: McpServer; credentials: Credential[] } {
  const folder = workspaceFolderOf(configPath);
  const predefined = new Map([
    ['workspaceFolder', folder],
    ['workspaceFolderBasename', basename(folder)],
    ['userHome', homedir()],
    ['pathSeparator', sep],
    ['/', sep],
  ]);
  const credentials: Credential[] = [];

  const fromInput = (input: Input): string => {
    const value = valueOf(input);
    credentials.push(...named('the input', input.id, value));
    if (input.isPassword) credentials.push(credential(value, `the input ${input.id}`));
    return value;
  };
  const fromEnvironment = (name: string, fallback: string | undefined): string => {
    const value = variableForChild(name, fallback);
    if (value === undefined) throw new Error(`It needs \${${name}}, which has no value.`);
    credentials.push(...named('the variable', name, value));
    return value;
  };
  const fill = (text: string): string =>
    text.replace(VARIABLE, (_whole, kind: string | undefined, name: string, fallback: string | undefined) => {
      if (kind === 'input') return fromInput(inputOf(server, name));
      // VS Code takes an unset variable for an empty one.
      if (kind === 'env') return fromEnvironment(name, fallback ?? '');
      return predefined.get(name) ?? fromEnvironment(name, fallback);
    });
  const fillPath = (text: string): string => fill(text).replace(/^~(?=$|[\\/])/, () => homedir());
  const fillValues = (pairs: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(pairs).map(([name, value]) => [name, fill(value)]));

  if ('url' in server)
    return { server: { ...server, url: fill(server.url), headers: fillValues(server.headers) }, credentials };
  const command = fillPath(server.command);
  if (!command)
    throw new Error(server.command ? `Its command, ${server.command}, is empty.` : 'It has no "command" or "url".');
  return {
    server: {
      ...server,
      command,
      args: server.args.map(fillPath),
      env: fillValues(server.env),
      cwd: resolve(folder, fillPath(server.cwd ?? '.')),
      envFile: server.envFile && resolve(folder, fillPath(server.envFile)),
    },
    credentials,
  };
}
