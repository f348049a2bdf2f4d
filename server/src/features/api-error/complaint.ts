// What a pasted error says. The API's wording changes, so its path and the names in it count for more than its words.
import type { Path } from '../../shared/json.ts';

export interface Complaint {
  /** Without the response or the exception around it. */
  text: string;
  /** From the root of the request, with every index counted from 0. It may hold the types of blocks among its keys. */
  path: Path | undefined;
  /** Which request of a batch it is about. */
  batchIndex: number | undefined;
  /** Its words as they are spelled, among which are the names, keys and ids that it mentions. */
  terms: ReadonlySet<string>;
  /** The name that it gives as a tool's. */
  toolName: string | undefined;
}

const MAX_LENGTH = 100_000;
/** Fewer words than this say too little to pass for a longer message. */
const LEAST_WORDS = 4;

const REQUEST_KEYS = `tools toolConfig messages system tool_choice output_config output_format mcp_servers thinking
  temperature top_p top_k max_tokens model metadata stop_sequences cache_control context_management container`;
const STEP = String.raw`\.[\w$-]+|\[\d+\]`;
/** A key by itself is a path only where it is set off as one, since "tools" and "model" are also plain words. */
const PATH = new RegExp(
  String.raw`(?<![\w./-])(?:requests\.(\d+)\.params\.)?(${REQUEST_KEYS.replace(/\s+/g, '|')})(?:((?:${STEP})+)|(?=:))`,
  'g',
);

/** In JSON, in Python's spelling of it or in Node's, whole or cut off. A value that is one token goes with its key. */
const ENVELOPE_MEMBER =
  /[{,]\s*(?:(["'])\w+\1\s*:|(?:error|message|type|status|code|param|request_?id):)\s*(?:(["'])[\w.-]*\2(?=\s*[,}])|["']|(?=[{[\w]))/gi;

export function readComplaint(pasted: string): Complaint {
  const text = pasted
    .slice(0, MAX_LENGTH)
    .replace(/\\+u([\da-f]{4})/gi, (_escape, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\\+n/g, ' ')
    .replace(/(?<!\\)\\+(["'/])/g, '$1')
    .replace(ENVELOPE_MEMBER, ' ');
  const paths = [...text.matchAll(PATH)];
  // A stack trace has such names as `messages.create` too, but neither sets them off nor gives them an index.
  const isSetOff = ({ 0: whole, index }: RegExpExecArray): boolean =>
    /^(?::\D|')/.test(text.slice(index + whole.length));
  const hasIndex = ({ 3: steps = '' }: RegExpExecArray): boolean => /^[.[]\d|\.\d+(?:\.|$)/.test(steps);
  const [, batch, key, steps = ''] =
    paths.find((match) => isSetOff(match) && hasIndex(match)) ?? paths.find(isSetOff) ?? paths.find(hasIndex) ?? [];
  // Bedrock lists all that is wrong, and the first is enough to go to.
  const [first = text] = text.split(/; (?=Value )/);
  const words = first.replace(PATH, ' ');
  return {
    text: words,
    path: key === undefined ? undefined : [key, ...countedFromZero(steps.match(/[\w$-]+/g) ?? [])],
    batchIndex: batch === undefined ? undefined : Number(batch),
    terms: new Set([
      ...(words.match(/[\w$-]+/g) ?? []),
      ...Array.from(words.matchAll(/['"`]([^\s'"`]+)(?=['"`])/g), ([, quoted]) => quoted!),
    ]),
    toolName: /\btool(?: name| reference)?:? ['"`]([^'"`]+)['"`]/i.exec(words)?.[1],
  };
}

/** Converse writes `tools.1.member` for the first tool. */
function countedFromZero(steps: readonly string[]): Path {
  const isIndex = (step: string | undefined): boolean => /^\d+$/.test(step ?? '');
  return steps.flatMap((step, at): Path => {
    if (isIndex(step)) return [Number(step) - Number(steps[at + 1] === 'member')];
    return step === 'member' && isIndex(steps[at - 1]) ? [] : [step];
  });
}

/** From 0 to 1: how much of a known message a complaint has or, if it was cut short, how much of it is in that message. */
export function likeness({ text, path, terms }: Complaint, known: string): number {
  // Many refusals differ only in the key that they start with.
  const [lead = '', key] = /^(?:[\w.]+\.)?(\w+): /.exec(known) ?? [];
  if (key !== undefined && !path?.includes(key) && !terms.has(key)) return 0;
  const said = new Set(wordsIn(text));
  const words = [...new Set(wordsIn(known.slice(lead.length).replace(PATH, ' ')))];
  const shared = weigh(words.filter((word) => said.has(word)));
  return shared / Math.max(Math.min(weigh(words), Math.max(weigh([...said]), LEAST_WORDS)), 1);
}

/** Half of all refusals start with "Input should be". */
function weigh(words: readonly string[]): number {
  return words.reduce((sum, word) => sum + (word === 'input' || word === 'should' ? 0.5 : 1), 0);
}

/** Short words are in every message, but a value such as "5m" is not. */
function wordsIn(message: string): string[] {
  return message.toLowerCase().match(/\w{4,}|\d[a-z]\b/g) ?? [];
}
