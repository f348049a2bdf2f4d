// What the rules about a request's history share.
import type { Catalog } from '../../model/catalog.ts';
import { pairingFaultsOf, type PairingFault } from '../../model/pairing.ts';
import { isConverseBlock, type TurnBlock } from '../../model/turns.ts';
import { asString, type JsonObject } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';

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
