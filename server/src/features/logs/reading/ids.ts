// The ids that wrappers put around requests and responses.
import type { Ties } from '../threads.ts';
import { isObject, type JsonObject } from '../../../shared/json.ts';

/** Keyed by name in lower case, without punctuation, so that `request_id`, `requestId` and `Request-Id` are one. */
export type Ids = Readonly<Record<string, string>>;

/** The most specific first. */
const REQUEST_IDS = [
  'requestid',
  'xrequestid',
  'reqid',
  'customid',
  'streamid',
  'callid',
  'spanid',
  'runid',
  'correlationid',
  'traceid',
  'id',
];
const CONVERSATION_IDS = ['conversationid', 'threadid', 'chatid', 'sessionid', 'conversation', 'session'];
/** A subagent shares the session of the agent that started it. */
const SUBAGENT_IDS = ['agentid', 'parenttooluseid', 'issidechain'];
const TIMES = ['timestamp', 'time', 'ts', 'createdat'];
const NAMES = new Set([
  ...REQUEST_IDS,
  ...CONVERSATION_IDS,
  ...SUBAGENT_IDS,
  ...TIMES,
  'uuid',
  'parentuuid',
  'messageid',
]);
const HOLDERS = ['headers', 'metadata', 'meta', 'context'];

export function idsOf(wrapper: JsonObject): Ids {
  const ids: Record<string, string> = {};
  for (const holder of [...HOLDERS.map((key) => wrapper[key]), wrapper].filter(isObject))
    for (const [key, value] of Object.entries(holder)) {
      const name = key.toLowerCase().replace(/[-_@]/g, '');
      if (!NAMES.has(name)) continue;
      // The first line of a transcript has `null` for its parent.
      if (name === 'parentuuid' && value === null) ids[name] = '';
      else if (typeof value !== 'object' && (value || value === 0)) ids[name] = String(value);
    }
  return ids;
}

export function tiesOf(ids: Ids, file: string, position: number): Ties {
  const isTranscript = ids.parentuuid !== undefined;
  const [time] = TIMES.flatMap((name) => ids[name] ?? []).map((text) => Number(text) || Date.parse(text));
  return {
    request: isTranscript ? [] : named(ids, REQUEST_IDS),
    conversation: conversationOf(ids),
    uuid: isTranscript ? ids.uuid : undefined,
    parent: ids.parentuuid,
    time: Number.isNaN(time) ? undefined : time,
    file,
    position,
  };
}

/** What the events of one stream have in common. A plain `id` comes last, since it may number the lines. */
export function streamOf(ids: Ids): string | undefined {
  const specific = named(ids, [...REQUEST_IDS.slice(0, -1), 'messageid']);
  return specific[0] ?? conversationOf(ids) ?? named(ids, ['id'])[0];
}

function conversationOf(ids: Ids): string | undefined {
  const [conversation] = named(ids, CONVERSATION_IDS);
  return conversation && [conversation, ...named(ids, SUBAGENT_IDS)].join(' ');
}

function named(ids: Ids, names: readonly string[]): string[] {
  return names.filter((name) => name in ids).map((name) => `${name}=${ids[name]}`);
}
