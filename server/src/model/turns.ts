// A conversation as the API reads it, in the Messages format or in Converse's.
import {
  asArray,
  asObject,
  asString,
  isObject,
  valueAt,
  type Json,
  type JsonObject,
  type Path,
} from '../shared/json.ts';
import { memoize } from '../shared/memo.ts';

/** A server tool, which MCP tools count as, is answered by the API. An `untold` block could be any other. */
export type BlockKind = 'call' | 'result' | 'server call' | 'server result' | 'other' | 'untold';

export interface TurnBlock {
  kind: BlockKind;
  /** From the request. It ends at `content` where that is a string. */
  path: Path;
  /** Such as `tool_use`, or Converse's `toolUse`. */
  type: string;
  /** In Converse, what stands under the block's only key. */
  fields: JsonObject;
  /** Of a call, or of the call that a result answers. Absent if it is missing or a placeholder. */
  id: string | undefined;
  /** From the block. */
  idPath: Path;
}

export interface Turn {
  /** Absent for what a template has yet to fill in, and for a message in another vendor's format. */
  role: 'user' | 'assistant' | 'system' | undefined;
  /** The indices of its first and its last message. */
  first: number;
  last: number;
  blocks: TurnBlock[];
}

const PLACEHOLDER = /\{\{|\$\{|\{%|^\s*(?:[{<][\w .-]+[}>]|\$\w+|\.{3}|…)\s*$/;
const ROLES = ['user', 'assistant', 'system'] as const;
const NO_FIELDS: JsonObject = {};

/** Whether a template's slot stands where an id or a name belongs. */
export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text);
}

/** The API then holds the earlier part of the conversation, and the request has only the rest. */
export function continuesThread(request: JsonObject | undefined): boolean {
  return valueAt(request, ['thread', 'type']) === 'continue';
}

/** Messages of one role that follow each other are one turn. A system message with no content is in none. */
export const turnsOf = memoize((request: JsonObject): readonly Turn[] => {
  const turns: Turn[] = continuesThread(request) ? [{ role: undefined, first: -1, last: -1, blocks: [] }] : [];
  for (const [index, message] of asArray(request.messages).entries()) {
    const { role: written, content, tool_calls: foreignCalls } = asObject(message) ?? {};
    const role = foreignCalls ? undefined : ROLES.find((known) => known === written);
    if (role === 'system' && (content === undefined || (Array.isArray(content) && content.length === 0))) continue;
    if (role === undefined || turns.at(-1)?.role !== role) turns.push({ role, first: index, last: index, blocks: [] });
    const turn = turns.at(-1)!;
    turn.last = index;
    if (role) for (const block of blocksIn(content, ['messages', index, 'content'])) turn.blocks.push(block);
  }
  return turns;
});

export const toolBlocksOf = memoize((request: JsonObject): readonly TurnBlock[] =>
  turnsOf(request).flatMap(({ blocks }) => blocks.filter(isToolBlock)),
);

export function isToolBlock({ kind }: TurnBlock): boolean {
  return kind !== 'other' && kind !== 'untold';
}

export function isConverseBlock({ type }: TurnBlock): boolean {
  return type === 'toolUse' || type === 'toolResult';
}

function blocksIn(content: Json | undefined, path: Path): TurnBlock[] {
  if (Array.isArray(content)) return content.map((block, index) => readTurnBlock(block, [...path, index]));
  // A slot among other words is filled with text, but one alone may be filled with blocks.
  const isText = typeof content === 'string' && !(isPlaceholder(content) && /^\s*[{$<.…].*[}>.…\w]\s*$/.test(content));
  return [plainBlock(isText ? 'other' : 'untold', path, 'text')];
}

function readTurnBlock(block: Json, path: Path): TurnBlock {
  if (!isObject(block)) return plainBlock('untold', path, '');
  const type = asString(block.type);
  if (type === undefined) return readConverseBlock(block, path);
  const kind = kindOf(type);
  const idKey = kind.endsWith('result') ? 'tool_use_id' : 'id';
  return { kind, path, type, fields: block, id: toId(block[idKey]), idPath: [idKey] };
}

function kindOf(type: string): BlockKind {
  if (type === 'tool_use') return 'call';
  if (type === 'tool_result') return 'result';
  if (type.endsWith('_tool_use')) return 'server call';
  if (type.endsWith('_tool_result')) return 'server result';
  return type === '' || isPlaceholder(type) ? 'untold' : 'other';
}

function readConverseBlock(block: JsonObject, path: Path): TurnBlock {
  const type = ['toolUse', 'toolResult'].find((key) => key in block);
  if (type === undefined) {
    const [key = '', another] = Object.keys(block);
    return plainBlock(/^[a-z]/.test(key) && another === undefined ? 'other' : 'untold', path, key);
  }
  const fields = asObject(block[type]) ?? NO_FIELDS;
  // Bedrock's own tools give their calls and results a type, and nothing is known of how it pairs those.
  const kind = fields.type ? 'untold' : type === 'toolUse' ? 'call' : 'result';
  return { kind, path, type, fields, id: toId(fields.toolUseId), idPath: [type, 'toolUseId'] };
}

function plainBlock(kind: BlockKind, path: Path, type: string): TurnBlock {
  return { kind, path, type, fields: NO_FIELDS, id: undefined, idPath: [] };
}

function toId(value: Json | undefined): string | undefined {
  return typeof value === 'string' && !isPlaceholder(value) ? value : undefined;
}
