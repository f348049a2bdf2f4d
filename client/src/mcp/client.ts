import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { asObject } from '../../../server/src/shared/json.ts';
import { environmentForChild } from '../processes/environment.ts';
import { listHttp, listProgram } from './connection.ts';
import { credential, credentialsOf, findLeak, type Credential } from './credentials.ts';
import { describeFailure } from './failures.ts';
import { unwrapLargeIntegers } from './large-integers.ts';
import type { Listing } from './listing.ts';
import { maskerFor } from './masking.ts';
import type { McpServer, ProgramServer } from './server.ts';
import { withSignIn, type SignInOptions } from './sign-in.ts';

export interface ListOptions extends SignInOptions {
  /** Beyond those that show in the server's own settings. */
  credentials?: readonly Credential[];
}

/** A server's `Listing` as JSON text, with the tools exactly as it gives them. One that holds a credential is refused. */
export async function listMcpTools(server: McpServer, options: ListOptions): Promise<string> {
  const env = 'command' in server ? environmentOf(server) : {};
  const credentials = [...(options.credentials ?? []), ...credentialsOf(server, env)];
  // A sign-in adds to the credentials.
  const mask = (text: string): string => maskerFor(server, credentials)(text);
  let listing: Listing;
  try {
    listing = await ('command' in server
      ? listProgram(server, env, options)
      : withSignIn(server, options, (token) => {
          if (token) credentials.push(credential(token, 'the token from signing in'));
          return listHttp(server, token, options);
        }));
  } catch (error) {
    // oxlint-disable-next-line preserve-caught-error -- the cause can hold a credential
    throw new Error(describeFailure(error, server, mask));
  }

  const { tools, serverInfo, instructions } = listing;
  const leak = findLeak([...tools, serverInfo?.name ?? '', instructions ?? ''], credentials);
  if (!leak) return unwrapLargeIntegers(JSON.stringify(listing));
  const holder = tools.includes(leak.tool)
    ? `Its tool ${mask(JSON.stringify(asObject(leak.tool)?.name ?? ''))}`
    : 'What it says of itself';
  throw new Error(`${holder} holds the value of ${leak.origin}, so none of its tools was read.`);
}

function environmentOf({ env, envFile, unsetEnv = [] }: ProgramServer): Record<string, string> {
  const all: Record<string, string> = {
    ...environmentForChild(),
    ...(envFile && (parseEnv(readFileSync(envFile, 'utf8')) as object)),
    ...env,
  };
  for (const name of unsetEnv) delete all[name];
  return all;
}
