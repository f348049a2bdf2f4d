import { readFileSync } from 'node:fs';
import { SEARCH_TOOLS } from '../../server/src/api/tool-types.ts';
import type { Json, JsonObject } from '../../server/src/shared/json.ts';

const VERBS = 'get list create update delete search send export approve cancel assign archive'.split(' ');
const NOUNS =
  'issue invoice message order ticket user report event file build payment alert comment project label shipment contract review branch metric'.split(
    ' ',
  );
const SYLLABLES = 'ba co del fi gra hu jen ko lum mar no pex qui ro sta tor ul ver wil zen'.split(' ');

/** Seeded, and about as large as real tools are. */
export function generateTools(count: number): JsonObject[] {
  let state = 1;
  const random = (): number => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const pick = (words: string[]): string => words[Math.floor(random() ** 2 * words.length)]!;
  const coin = (): string => pick(SYLLABLES) + pick(SYLLABLES) + pick(SYLLABLES);
  const prose = (most: number): string =>
    Array.from({ length: 2 + Math.floor(random() * most) }, () =>
      random() < 0.5 ? coin() : pick(['the', 'of', 'a', ...NOUNS]),
    ).join(' ');
  return Array.from({ length: count }, (_, index) => {
    const [service, verb, noun] = [
      `${SYLLABLES[index % 20]}${SYLLABLES[Math.floor(index / 20) % 20]}`,
      pick(VERBS),
      pick(NOUNS),
    ];
    const argument = (): [string, Json] => [
      `${pick(NOUNS)}_${pick(SYLLABLES)}`,
      { type: pick(['string', 'integer', 'boolean']), ...(random() < 0.9 && { description: prose(14) }) },
    ];
    const properties = Object.fromEntries(Array.from({ length: Math.floor(random() * 9) }, argument));
    return {
      name: `${service}_${verb}_${noun}_v${index}`,
      description: `${verb} ${service} ${noun} ${prose(32)}.`,
      input_schema: { type: 'object', properties, required: Object.keys(properties).slice(0, 2) },
    };
  });
}

/** Each file is an Anthropic tools array. */
export function readTools(files: readonly string[]): JsonObject[] {
  return files
    .flatMap((file) => JSON.parse(readFileSync(file, 'utf8')) as JsonObject[])
    .filter((tool) => tool.input_schema)
    .map((tool) => ({ ...tool, defer_loading: undefined }));
}

export function withSearch(tools: readonly JsonObject[]): JsonObject[] {
  return [SEARCH_TOOLS.bm25, ...tools.map((tool, index) => (index < 3 ? tool : { ...tool, defer_loading: true }))];
}

export const pretty = (value: unknown): string => JSON.stringify(value, undefined, 2);

/** What someone without Toolwright would give to the JSON server or to Spectral. */
export const TOOLS_SCHEMA = {
  type: 'array',
  items: {
    type: 'object',
    required: ['name'],
    additionalProperties: false,
    properties: {
      type: { type: 'string' },
      name: { type: 'string', pattern: '^[a-zA-Z0-9_-]{1,128}$' },
      description: { type: 'string', minLength: 1 },
      defer_loading: { type: 'boolean' },
      input_schema: {
        type: 'object',
        required: ['type'],
        properties: {
          type: { const: 'object' },
          properties: { type: 'object', additionalProperties: { type: 'object' } },
          required: { type: 'array', items: { type: 'string' } },
        },
      },
    },
  },
};
