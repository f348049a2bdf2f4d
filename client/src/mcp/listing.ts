// What a connected server says of itself and of its tools.
import {
  INVALID_PARAMS,
  ProtocolError,
  type Client,
  type RequestOptions,
  type StandardSchemaV1,
  type Transport,
} from '@modelcontextprotocol/client';
import { asObject, type Json } from '../../../server/src/shared/json.ts';

export interface Listing {
  serverInfo?: { name: string } | undefined;
  instructions?: string | undefined;
  tools: Json[];
}

interface Page {
  uncheckedTools?: Json;
  nextCursor?: Json;
}

const ANY_PAGE: StandardSchemaV1<unknown, Page> = {
  '~standard': { version: 1, vendor: 'toolwright', validate: (value) => ({ value: value as Page }) },
};

export async function readListing(
  client: Client,
  options: RequestOptions,
  onProgress?: (tools: number) => void,
): Promise<Listing> {
  hideToolsFromClient(client.transport!);
  const tools: Json[] = [];
  const seen = new Set<string>();
  let cursor: Json | undefined;
  do {
    const page = await readPage(client, cursor, options);
    const listed = page.uncheckedTools ?? [];
    if (!Array.isArray(listed)) throw new Error('Its "tools" is not a list.');
    // An empty cursor leads on like any other, but a server that means it as the end starts over when it is given one.
    const summary = JSON.stringify([listed.map((tool) => asObject(tool)?.name), page.nextCursor]);
    if (seen.has(summary)) break;
    seen.add(summary);
    tools.push(...listed);
    onProgress?.(tools.length);
    cursor = page.nextCursor ?? undefined;
  } while (cursor !== undefined);
  const serverInfo = client.getServerVersion();
  return { serverInfo: serverInfo && { name: serverInfo.name }, instructions: client.getInstructions(), tools };
}

/**
 * The client drops a whole page over one faulty tool, which is what a user comes here to find. From 2026-07-28 on it
 * does so whatever schema it is given, so the tools pass under another key.
 */
function hideToolsFromClient(transport: Transport): void {
  const deliver = transport.onmessage!;
  // oxlint-disable-next-line unicorn/prefer-add-event-listener -- a transport is no event target
  transport.onmessage = (message, extra) =>
    deliver(
      'result' in message
        ? { ...message, result: { ...message.result, tools: [], uncheckedTools: message.result.tools } }
        : message,
      extra,
    );
}

async function readPage(client: Client, cursor: Json | undefined, options: RequestOptions): Promise<Page> {
  try {
    return await client.request(
      { method: 'tools/list', params: cursor === undefined ? {} : { cursor } },
      ANY_PAGE,
      options,
    );
  } catch (error) {
    // Or it refuses the cursor.
    if (cursor === '' && error instanceof ProtocolError && error.code === INVALID_PARAMS) return {};
    throw error;
  }
}
