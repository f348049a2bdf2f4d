// Calls of the Messages API, whose tools are sent exactly as they are written.
import {
  dict,
  get,
  isInDoubt,
  plainText,
  type Arguments,
  type Dict,
  type Unknown,
  type Value,
} from '../evaluation/values.ts';
import type { Node } from '../syntax.ts';
import { ANTHROPIC_LITERAL } from './libraries.ts';
import { SIGHTED, type RequestSighting, type Sighting } from './sighting.ts';

const METHODS = /^(?:create|stream|parse|count_?tokens|tool_?runner)$/i;

export function requestBodyOf({ name = '', of }: Unknown, { positional, named }: Arguments): Dict | undefined {
  const body = positional[0] ?? named;
  const isRequest = of?.kind === 'unknown' && of.name === 'messages' && METHODS.test(name);
  return isRequest && body.kind === 'dict' ? body : undefined;
}

export function readRequest(body: Dict, site: Node): RequestSighting | undefined {
  const list = get(body, 'tools');
  if (list?.kind !== 'list') return undefined;
  const tools = list.items.flatMap((item) => SIGHTED.get(item) ?? asSent(item) ?? []);
  const mayHaveMore = isInDoubt(list) || tools.length < list.items.length || mayDefineTools(body);
  return tools.length > 0 ? { body, site, tools, mayHaveMore } : undefined;
}

/** A message can define a tool under a beta. Nothing else of the conversation is read. */
function mayDefineTools(body: Dict): boolean {
  const itemsOf = (value: Value | undefined): Value[] => (value?.kind === 'list' ? value.items : []);
  const blocks = itemsOf(get(body, 'messages')).flatMap((message) => itemsOf(get(message, 'content')));
  return (
    blocks.some((block) => get(block, 'tool', 'definition')) ||
    itemsOf(get(body, 'betas')).some((beta) => plainText(beta)?.startsWith('inline-tools-'))
  );
}

/** Functions are lost on the way to JSON. */
export function asSent(item: Value): Sighting | undefined {
  if (item.kind !== 'dict' || item.type) return undefined;
  const tool = { ...item, members: new Map([...item.members].filter(([, { value }]) => value.kind !== 'function')) };
  const told = (key: string): boolean => (get(tool, key)?.kind ?? 'unknown') !== 'unknown';
  if (!['name', 'description', 'type'].some(told)) return undefined;
  const { at: site, branch } = item;
  return { library: ANTHROPIC_LITERAL, tool, options: item, site, extents: [site], holder: undefined, branch };
}

const RULED_KEYS = [
  'model',
  'max_tokens',
  'system',
  'tool_choice',
  'thinking',
  'temperature',
  'top_p',
  'top_k',
  'output_config',
  'mcp_servers',
  'betas',
];

/** What rules read of a request beside its tools. The conversation is made at run time, so none of it is taken. */
export function envelopeIn({ body }: RequestSighting): Dict {
  const members = [...body.members].filter(([key]) => RULED_KEYS.includes(key));
  return { ...dict({}, body.at), isOpen: isInDoubt(body), literal: body.literal, members: new Map(members) };
}
