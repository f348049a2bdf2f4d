import { PLATFORMS } from '../../api/platforms.ts';
import { memoize } from '../../catalog/memo.ts';
import type { Json } from '../../protocol.ts';
import type { Rule } from '../rule.ts';
import { request, tool } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';

const MEGABYTE = 1024 * 1024;

export const requestTooLarge: Rule = {
  id: 'request-too-large',
  severity: 'error',
  summary: 'The request is larger than its platform takes.',
  why: 'The limit is 20 MB on Bedrock, 30 MB on Vertex AI and 128 MB elsewhere. The size is that of the minified JSON.',
  apiMessage: '413 request_too_large',
  source: SOURCES.errors,
  samples: {
    settings: { platform: 'bedrock' },
    get bad(): Json {
      return request([tool()], { system: 'x'.repeat(21 * MEGABYTE) });
    },
    good: request([tool()]),
  },
  checkCatalog({ catalog: { source, entries, platform }, report }): void {
    const { label, maxBodyMegabytes } = PLATFORMS[platform];
    // A character takes at most three bytes.
    if (3 * source.buffer.length <= maxBodyMegabytes * MEGABYTE) return;
    const bytes = entries.reduce((sum, { slot }) => sum + minifiedBytes(slot), minifiedBytes(source.frame));
    if (bytes > maxBodyMegabytes * MEGABYTE)
      report({
        path: [],
        message: `This is ${(bytes / MEGABYTE).toFixed(1)} MB when minified. ${label} takes ${maxBodyMegabytes} MB.`,
      });
  },
};

const minifiedBytes = memoize(({ value = null }: { value: Json | undefined }): number =>
  Buffer.byteLength(JSON.stringify(value)),
);
