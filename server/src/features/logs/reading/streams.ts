// Assembles streamed events into messages. The SDK's accumulator trusts the order of events and completes input that was
// cut off, so it would make up searches from a damaged log.
import { asObject, asString, valueAt, type JsonObject } from '../../../shared/json.ts';
import { parseLogged } from './text.ts';

type OnMessage = (message: JsonObject) => void;

interface Stream {
  onMessage: OnMessage;
  message: JsonObject;
  blocks: { block: JsonObject; input: string }[];
  events: number;
  isStopped: boolean;
  /** An event did not fit, so some are missing or belong to another stream. */
  isMixed: boolean;
  /** Streams have overlapped under its key, so it is only believed if no stray event comes after its end. */
  isInDoubt: boolean;
}

export class Streams {
  /** Streams that never ended. Their whole blocks still count. */
  cutOff = 0;
  /** Events that could not be given to a stream, and count for nothing. */
  strayEvents = 0;
  readonly #open = new Map<string, Stream>();
  /** The start of a stream may be in a file that is read later. */
  readonly #early = new Map<string, JsonObject[]>();

  /** The events of one stream share a `key`, or else stand in one file. The handler of its first event gets the message. */
  add(event: JsonObject, key: string | undefined, file: string, onMessage: OnMessage): void {
    if (event.type === 'ping') return;
    const place = key ?? file;
    const stream = this.#open.get(place);
    if (event.type === 'message_start') {
      if (stream) this.#close(stream);
      const message = { ...asObject(event.message) };
      const isInDoubt = stream !== undefined;
      this.#open.set(place, { onMessage, message, blocks: [], events: 1, isStopped: false, isMixed: false, isInDoubt });
    } else if (stream) {
      take(stream, event);
      if (!stream.isStopped || stream.isInDoubt) return;
      this.#open.delete(place);
      this.#close(stream);
    } else if (key === undefined) this.strayEvents++;
    else if (this.#early.has(key)) this.#early.get(key)!.push(event);
    else this.#early.set(key, [event]);
  }

  end(): void {
    for (const [key, events] of this.#early) {
      const stream = this.#open.get(key);
      if (stream) for (const event of events) take(stream, event);
      else this.strayEvents += events.length;
    }
    for (const stream of this.#open.values()) this.#close(stream);
  }

  #close({ onMessage, message, blocks, events, isStopped, isMixed }: Stream): void {
    if (isMixed) this.strayEvents += events;
    else if (!isStopped) this.cutOff++;
    const content = (isMixed ? [] : blocks).flatMap(({ block, input: text }): JsonObject[] => {
      const input = parseLogged(text);
      return text === '' ? [block] : input === undefined ? [] : [{ ...block, input }];
    });
    onMessage({ ...message, content });
  }
}

function take(stream: Stream, event: JsonObject): void {
  const { type, index, delta } = event;
  const { blocks } = stream;
  stream.events++;
  if (stream.isStopped) stream.isMixed = true;
  else if (type === 'message_stop') stream.isStopped = true;
  else if (type === 'message_delta') stream.message.stop_reason = valueAt(delta, ['stop_reason']) ?? null;
  else if (type === 'content_block_start' && index === blocks.length)
    blocks.push({ block: asObject(event.content_block) ?? {}, input: '' });
  else if (type !== 'content_block_start' && blocks.length > 0 && index === blocks.length - 1)
    blocks.at(-1)!.input += asString(valueAt(delta, ['partial_json'])) ?? '';
  else stream.isMixed = true;
}
