// The two forms in which traffic is logged as text: JSON, and server-sent events.
import { createParser } from 'eventsource-parser';
import type { Json } from '../../../shared/json.ts';

export const SIGNS_OF_TRAFFIC =
  /["'](role|messages|(server_)?tool_use|content_block\w*|message_(start|delta|stop)|type\\*["']: ?\\*["']error)\\*["']/;
export const EVENT_LINE = /^(event:|data:|: )/;
export const STARTS_AS_JSON = /^\s*(["{]|\[\s*["{])/;

/** A logger may write a time and a level before a record. */
export function withoutPrefix(text: string): string {
  return STARTS_AS_JSON.test(text) ? text : text.slice(Math.max(0, text.indexOf('{')));
}

/** Nothing if it is not JSON. */
export function parseLogged(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/** Gives a function that takes whole lines of a stream. */
export function eventReader(onData: (data: string) => void): (lines: string) => void {
  const parser = createParser({ onEvent: ({ data }) => data === '[DONE]' || onData(data) });
  // Loggers often leave out the blank line that ends an event.
  return (lines) => parser.feed(lines.replace(/^(?=event:|data: ?\{"type")/gm, '\n'));
}
