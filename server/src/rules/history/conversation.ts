// What the rules about a request's history share.
import type { Catalog } from '../../model/catalog.ts';
import { pairingFaultsOf, type PairingFault } from '../../model/pairing.ts';
import { inRequest } from '../../model/request.ts';
import { isConverseBlock, type TurnBlock } from '../../model/turns.ts';
import { asArray, asString, valueAt, type JsonObject } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import type { Fix } from '../rule.ts';

export function conversationIn({ request, converseRequest }: Catalog): JsonObject | undefined {
  return request ?? converseRequest;
}

export function pairingFaultsIn(catalog: Catalog): readonly PairingFault[] {
  const conversation = conversationIn(catalog);
  return conversation ? pairingFaultsOf(conversation) : [];
}

/** Other vendors take this format with rules of their own, and a conversation that names no model may be a log. */
export function severityIn({ request, modelName, platform }: Catalog): 'error' | 'warning' {
  if (!request || platform !== 'anthropic') return 'error';
  return (modelName?.includes('claude') ?? request.max_tokens !== undefined) ? 'error' : 'warning';
}

/** Such as `"track_parcel" (id "toolu_1")`. */
export function nameOfCall({ fields, id, type }: TurnBlock): string {
  return `${quote(asString(fields.name) ?? type)} (id ${quote(id)})`;
}

/** As the API writes it, such as `messages.1.content.0`. */
export function placeOf({ path }: TurnBlock): string {
  return path.join('.');
}

export function callTypeFor(block: TurnBlock): string {
  if (isConverseBlock(block)) return 'toolUse';
  if (block.kind === 'result') return 'tool_use';
  return block.type === 'mcp_tool_result' ? 'mcp_tool_use' : 'server_tool_use';
}

export function resultTypeFor(block: TurnBlock): string {
  if (isConverseBlock(block)) return 'toolResult';
  if (block.type !== 'server_tool_use') return block.type.replace(/use$/, 'result');
  const name = asString(block.fields.name) ?? '…';
  return `${name.startsWith('tool_search_tool') ? 'tool_search' : name}_tool_result`;
}

/** The API takes no empty message, so the last block takes its message along. */
export function removalFix(catalog: Catalog, { path }: TurnBlock, noun: string): Fix {
  const isAlone = asArray(valueAt(conversationIn(catalog), path.slice(0, -1))).length === 1;
  return {
    title: `Remove this ${noun}${isAlone ? ' and its message' : ''}`,
    changes: [{ op: 'remove', path: inRequest(catalog, ...(isAlone ? path.slice(0, -2) : path)) }],
  };
}

export function pairingFix(catalog: Catalog, result: TurnBlock, call: TurnBlock): Fix {
  return {
    title: `Make the result at ${placeOf(result)} answer ${quote(call.id)}`,
    changes: [{ op: 'set', path: inRequest(catalog, ...result.path, ...result.idPath), value: call.id! }],
  };
}
