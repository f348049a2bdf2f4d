import type { Api } from '../claude/api.ts';
import { describeRetry } from '../claude/retry.ts';
import { note, showStatus } from './terminal.ts';

export async function connect(model: string): Promise<Api> {
  const apiKey = process.env.ANTHROPIC_API_KEY?.trim();
  if (!apiKey) throw new Error('A live call needs a key in ANTHROPIC_API_KEY.');
  const { Api } = await import('../claude/api.ts');
  const api = new Api({ apiKey, baseUrl: process.env.ANTHROPIC_BASE_URL }, { model });
  showWaiting(api);
  return api;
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
