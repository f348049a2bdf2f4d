import type { Api } from '../claude/api.ts';

export async function connect(model: string): Promise<Api> {
  const apiKey = process.env.ANTHROPIC_API_KEY?.trim();
  if (!apiKey) throw new Error('A live call needs a key in ANTHROPIC_API_KEY.');
  const { Api } = await import('../claude/api.ts');
  return new Api({ apiKey, baseUrl: process.env.ANTHROPIC_BASE_URL }, { model });
}
