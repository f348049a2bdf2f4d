import { PLATFORMS } from '../../api/platforms.ts';
import type { Entry } from '../../model/entry.ts';
import type { Json, JsonObject } from '../../shared/json.ts';
import { memoize } from '../../shared/memo.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { request, tool } from '../samples.ts';

const MEGABYTE = 1024 * 1024;

export const requestTooLarge: Rule = {
  id: 'request-too-large',
  severity: 'error',
  summary: 'The request is larger than its platform takes.',
  why: 'The limit is 20 MB on Bedrock, 30 MB on Vertex AI, 128 MB on the Claude API and 32 MB elsewhere. The size is that of the minified JSON.',
  apiMessage: '413 request_too_large',
  evidence: EVIDENCE.errors,
  fixability: 'none',
  samples: {
    settings: { platform: 'bedrock' },
    get bad(): Json {
      return request([tool()], { system: 'x'.repeat(21 * MEGABYTE) });
    },
    good: request([tool()]),
  },
  checkCatalog({ catalog: { envelope, entries, platform }, textLength, report }): void {
    const { label, maxBodyMegabytes } = PLATFORMS[platform];
    // A character takes at most three bytes.
    if (3 * textLength <= maxBodyMegabytes * MEGABYTE) return;
    const around = envelope ? bytesAroundTools(envelope.value) : 0;
    const bytes = entries.reduce((sum, entry) => sum + bytesOfEntry(entry), around);
    if (bytes > maxBodyMegabytes * MEGABYTE)
      report({
        path: envelope?.path ?? [],
        message: `This is ${(bytes / MEGABYTE).toFixed(1)} MB when minified. ${label} takes ${maxBodyMegabytes} MB.`,
      });
  },
};

const minifiedBytes = (value: Json = null): number => Buffer.byteLength(JSON.stringify(value));
const bytesOfEntry = memoize(({ written }: Entry) => minifiedBytes(written));
const bytesAroundTools = memoize((request: JsonObject) =>
  minifiedBytes({ ...request, tools: [], toolConfig: undefined }),
);
