export const MAX_NAME_LENGTH = 128;
export const MAX_PROPERTY_KEY_LENGTH = 64;
export const MAX_DEFERRED_TOOLS = 10_000;
export const MAX_BREAKPOINTS = 4;

/** For all strict schemas of a request together. */
export const STRICT_LIMITS = { tools: 20, optional: 24, unions: 16 };
export const STRICT_FORMATS = [
  'date-time',
  'time',
  'date',
  'duration',
  'email',
  'hostname',
  'uri',
  'ipv4',
  'ipv6',
  'uuid',
];

/** The API version that dropped `temperature`, `top_p` and `top_k`. */
export const VERSION_WITHOUT_SAMPLING = '2026-10-21';

/** On the tokenizer of the 4.5 and 4.6 models, and on the later one. */
export const SEARCH_TOOL_TOKENS = { bm25: { old: 188, new: 355 }, regex: { old: 213, new: 390 } };
/** What deferred tools add with a search tool of the caller's own. The figures above include it. */
export const DEFERRAL_TOKENS = { old: 0, new: 100 };
/** What a `tool_choice` of `any` or `tool` adds to the tool prompt. */
export const FORCING_TOKENS = { old: 92, new: 120 };
export const BYTES_PER_TOKEN = { prose: 3.8, structure: 2.8 };

export function isLegalName(name: string): boolean {
  return name.length <= MAX_NAME_LENGTH && /^[\w-]+$/.test(name);
}

/** Claude Code cuts a description, or a server's instructions, after so many characters. */
export const MAX_CLIENT_TEXT = 2048;
