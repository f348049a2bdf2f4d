// Finds the traffic in a record, whatever wrapper it was logged in.
import { isDeepStrictEqual } from 'node:util';
import type { Exchange } from '../traffic.ts';
import { readBlock } from '../../../shared/blocks.ts';
import { asString, isObject, valueAt, type Json, type JsonObject } from '../../../shared/json.ts';
import { idsOf, type Ids } from './ids.ts';
import { eventReader, EVENT_LINE, parseLogged, SIGNS_OF_TRAFFIC, STARTS_AS_JSON, withoutPrefix } from './text.ts';

export interface Found extends Exchange {
  ids: Ids;
  /** An event of a stream, which may go on in other records. */
  event?: JsonObject;
  error?: { type: string; requestId: string | undefined };
  /** A body in a string that does not parse, as when a logger has shortened it. */
  isDamaged?: boolean;
  /** One of several in a list, where a neighbour need not be related to it. */
  isListed?: boolean;
}

const MAX_WRAPPING = 10;
const EVENT_TYPE = /^(message_(start|delta|stop)|content_block_(start|delta|stop)|ping)$/;

export function unwrap(value: Json | undefined, depth = 0): Found[] {
  if (depth > MAX_WRAPPING) return [];
  if (typeof value === 'string') return inText(value, depth + 1);
  if (Array.isArray(value)) return inList(value, depth + 1);
  return isObject(value) ? inObject(value, depth + 1) : [];
}

function inText(text: string, depth: number): Found[] {
  if (!SIGNS_OF_TRAFFIC.test(text)) return [];
  const read = (json: string): Found[] => {
    const value = parseLogged(json);
    return value === undefined ? [{ ids: {}, isDamaged: true }] : unwrap(value, depth);
  };
  if (STARTS_AS_JSON.test(text)) return read(text);
  if (!EVENT_LINE.test(text.trimStart())) return unwrap(parseLogged(withoutPrefix(text)), depth);
  const events: string[] = [];
  eventReader((data) => events.push(data))(`${text}\n\n`);
  return events.flatMap(read);
}

function inList(items: Json[], depth: number): Found[] {
  const [first] = items;
  if (typeof first === 'string' && EVENT_LINE.test(first)) {
    const texts = items.flatMap((item) => asString(item) ?? []);
    return inText(texts.join(texts.some((text) => text.includes('\n')) ? '' : '\n'), depth);
  }
  if (items.some((item) => isMessage(item) && item.role === 'user')) return [{ ids: {}, history: items }];
  if (items.some(readBlock)) return [{ ids: {}, message: { content: items } }];
  const found = items.flatMap((item) => unwrap(item, depth));
  return found.length > 1 ? found.map((each) => ({ ...each, isListed: !each.event })) : found;
}

function inObject(object: JsonObject, depth: number): Found[] {
  const { type, message } = object;
  // The `id` of a message is not that of a request.
  if (isMessage(object)) return [{ ids: idsOf({ ...object, id: null }), message: object }];
  if (typeof type === 'string' && EVENT_TYPE.test(type)) return [{ ids: idsOf(object), event: object }];
  const errorType = type === 'error' ? asString(valueAt(object, ['error', 'type'])) : undefined;
  if (errorType) return [{ ids: {}, error: { type: errorType, requestId: asString(object.request_id) } }];
  // The rest of a transcript's line may quote a subagent, and `isMeta` marks text that the user did not write.
  if ('parentUuid' in object && typeof type === 'string')
    return [{ ids: idsOf(object), message: isMessage(message) && !object.isMeta ? message : undefined }];

  const found = Object.entries(object).flatMap(([key, value]): Found[] => {
    if (key === 'tools' || key === 'system') return [];
    const isHistory = key === 'messages' && Array.isArray(value) && value.every(isMessage);
    return isHistory ? [{ ids: {}, history: value }] : unwrap(value, depth);
  });
  if (found.length === 0) return found;
  const ids = idsOf(object);
  return paired(found).map((each) => ({ ...each, ids: { ...ids, ...each.ids } }));
}

function isMessage(value: Json | undefined): value is JsonObject & { role: 'user' | 'assistant' } {
  return isObject(value) && (value.role === 'user' || value.role === 'assistant') && 'content' in value;
}

/** The responses in a wrapper answer its request, if it has just one, whichever is written first. */
function paired(found: Found[]): Found[] {
  const isResponse = ({ history, message, event, isListed }: Found): boolean =>
    !history && !isListed && (message ? message.role !== 'user' : event?.type === 'message_start');
  const [request, ...others] = found.filter(({ history, message, isListed }) => history && !message && !isListed);
  if (!request || !found.some(isResponse) || others.some(({ history }) => !isDeepStrictEqual(history, request.history)))
    return found.toSorted((a, b) => Number(b.message?.role === 'user') - Number(a.message?.role === 'user'));
  return found
    .filter((each) => each !== request)
    .map((each) => (isResponse(each) ? { ...each, history: request.history } : each));
}
