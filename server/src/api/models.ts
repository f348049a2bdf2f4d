import type { Price } from '../shared/drafting.ts';

export interface Model {
  id: string;
  /** Such as 4.6. */
  version: number;
  toolSearch: boolean;
  /** Whether `tool_choice` may be `any` or `tool`. */
  forcedChoice: boolean;
  /** Whether the conversation may end with an assistant message. */
  prefill: boolean;
  programmaticCalling: boolean;
  /** Tokens for the same text, against the tokenizer of the 4.5 and 4.6 models. */
  tokenFactor: number;
  /** The system prompt that any use of tools adds. */
  toolPromptTokens: number;
}

type Facts = Omit<Model, 'id'>;

/** What is assumed of a model that is not listed: that it refuses nothing, and counts like the newest. */
export const UNKNOWN_MODEL: Facts = {
  version: Infinity,
  toolSearch: true,
  forcedChoice: true,
  prefill: true,
  programmaticCalling: true,
  tokenFactor: 1.3,
  toolPromptTokens: 286,
};

const CURRENT: Facts = { ...UNKNOWN_MODEL, prefill: false };
const UNFORCED: Facts = { ...CURRENT, forcedChoice: false };
const V4_5: Facts = { ...UNKNOWN_MODEL, tokenFactor: 1, toolPromptTokens: 496 };
const V4_6: Facts = { ...V4_5, prefill: false, toolPromptTokens: 497 };
const BEFORE_SEARCH: Facts = { ...V4_5, toolSearch: false, programmaticCalling: false, toolPromptTokens: 313 };

const MODELS = new Map<string, Facts>(
  Object.entries({
    'claude-opus-5-6': UNFORCED,
    'claude-sonnet-5-6': UNFORCED,
    'claude-opus-5-5': UNFORCED,
    'claude-sonnet-5-5': UNFORCED,
    'claude-haiku-5-5': CURRENT,
    'claude-fable-5-2': UNFORCED,
    'claude-mythos-5-2': UNFORCED,
    'claude-fable-5-1': UNFORCED,
    'claude-mythos-5-1': UNFORCED,
    'claude-fable-5': { ...CURRENT, toolPromptTokens: 290 },
    'claude-mythos-5': { ...CURRENT, toolPromptTokens: 290 },
    'claude-opus-5': CURRENT,
    'claude-sonnet-5': { ...CURRENT, toolPromptTokens: 354 },
    'claude-opus-4-8': { ...CURRENT, toolPromptTokens: 290 },
    'claude-opus-4-7': { ...CURRENT, toolPromptTokens: 675 },
    'claude-opus-4-6': V4_6,
    'claude-sonnet-4-6': V4_6,
    'claude-opus-4-5': V4_5,
    'claude-sonnet-4-5': V4_5,
    'claude-haiku-4-5': { ...V4_5, programmaticCalling: false },
    'claude-opus-4-1': BEFORE_SEARCH,
    'claude-opus-4': BEFORE_SEARCH,
    'claude-sonnet-4': BEFORE_SEARCH,
    'claude-3-7-sonnet': BEFORE_SEARCH,
    'claude-3-5-sonnet': BEFORE_SEARCH,
    'claude-3-5-haiku': { ...BEFORE_SEARCH, toolPromptTokens: 264 },
    'claude-3-opus': BEFORE_SEARCH,
    'claude-3-haiku': BEFORE_SEARCH,
  }),
);

/** Takes any platform's spelling, such as `us.anthropic.claude-haiku-4-5-20251001-v1:0` or `claude-opus-4-5@20251101`. */
export function findModel(spelling: string | undefined): Model | undefined {
  const id = spelling
    ?.replace(/^.*?(?=claude-)/, '')
    .replaceAll('.', '-')
    .replace(/(-0|-latest)?(-v\d)?([-@]20\d{6})?(-v\d+(:\d+)?)?$/, '');
  const facts = id === undefined ? undefined : MODELS.get(id);
  return facts && { ...facts, id: id!, version: Number(id!.match(/\d+/g)!.join('.')) };
}

const OTHER_VENDORS_MODEL = new RegExp(
  `(?:^|[./:])(?:${`chatgpt codestral command deepseek devstral doubao ernie gemini gemma glm gpt granite grok jamba
  kimi llama magistral mimo minimax ministral mistral mixtral moonshot nemotron nova o[134] palmyra phi pixtral qwen qwq
  titan`.replaceAll(/\s+/g, '|')})(?![a-z])`,
  'i',
);

/** Goes by the names of their families, since an unknown name may be an alias or a deployment of Claude. */
export function isOtherVendorsModel(spelling: string): boolean {
  return OTHER_VENDORS_MODEL.test(spelling) && !/claude|anthropic|opus|sonnet|haiku/i.test(spelling);
}

/** List prices of the Claude API in January 2027, for prompts of under 100,000 tokens. */
const PRICES = new Map<string, Price>(
  Object.entries({
    'claude-opus-5-6': { input: 4, output: 20 },
    'claude-sonnet-5-6': { input: 2, output: 10 },
    'claude-opus-5-5': { input: 4, output: 20 },
    'claude-sonnet-5-5': { input: 2, output: 10 },
    'claude-haiku-5-5': { input: 0.1, output: 0.5 },
    'claude-fable-5-1': { input: 10, output: 50 },
    'claude-opus-5': { input: 5, output: 25 },
  }),
);

export function priceOf({ id }: Model): Price | undefined {
  return PRICES.get(id);
}
