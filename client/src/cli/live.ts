import { setGlobalProxyFromEnv } from 'node:http';
import { liveTarget, type ProviderId } from '../../../server/src/shared/providers.ts';
import type { Api } from '../claude/api.ts';
import { openConnection } from '../claude/providers/connect.ts';
import { describeRetry } from '../claude/retry.ts';
import { note, orThrow, showStatus } from './terminal.ts';

export interface LiveOptions {
  provider: ProviderId;
  model?: string;
}

export async function connect({ provider, model }: LiveOptions): Promise<Api> {
  const connection = orThrow(await openConnection(provider, process.env));
  useProxy();
  const { Api } = await import('../claude/api.ts');
  const api = new Api(connection, liveTarget(provider, model));
  showWaiting(api);
  return api;
}

function useProxy(): void {
  try {
    setGlobalProxyFromEnv();
  } catch (error) {
    // Node's own message quotes the address, with any password in it.
    throw new Error('HTTPS_PROXY or HTTP_PROXY holds no address such as http://proxy.example:8080.', { cause: error });
  }
}

function showWaiting(api: Api): void {
  const start = performance.now();
  const showElapsed = (): void =>
    showStatus(`Waiting for the API… ${Math.round((performance.now() - start) / 1000)} s`);
  let clock: NodeJS.Timeout | undefined;
  api.onRetry = (retry) => note(describeRetry(retry));
  api.onWaiting = (isWaiting) => {
    clearInterval(clock);
    if (isWaiting) clock = setInterval(showElapsed, 1000);
    else showStatus('');
  };
}
