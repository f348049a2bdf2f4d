import type { Message } from '@anthropic-ai/sdk/resources/messages';
import { Validator } from '@cfworker/json-schema';
import type { JsonObject } from '../../../server/src/shared/json.ts';
import type { Api } from './api.ts';
import type { Failure } from './outcome.ts';
import { usageOf, type Usage } from './usage.ts';

export interface Question {
  system: string;
  /** The user's message. */
  prompt: string;
  /** Within the limits of strict mode: closed objects, and no bounds on lengths or counts. */
  schema: JsonObject;
  /** Thinking counts toward it. */
  maxTokens: number;
}

/** A reply that is of no use. It is billed all the same. */
export interface Unusable {
  status: 'malformed' | 'refused' | 'cut-off';
  message: string;
}

export type Structured<Value> =
  | (({ status: 'ok'; value: Value } | Unusable) & { usage: Usage })
  | Failure
  | { status: 'cancelled' };

/** The API may take 180 s to compile a schema that it has not seen, before the reply even starts. */
const TIMEOUT_MS = 200_000;

/** Asks Claude for JSON through structured outputs. `Value` is the type that the schema describes. It never throws. */
export async function askForJson<Value>(api: Api, question: Question, signal: AbortSignal): Promise<Structured<Value>> {
  const { system, prompt, schema, maxTokens } = question;
  try {
    const reply = await api.create(
      {
        model: api.model,
        max_tokens: maxTokens,
        system,
        messages: [{ role: 'user', content: prompt }],
        output_config: { format: { type: 'json_schema', schema } },
      },
      signal,
      TIMEOUT_MS,
    );
    const usage = usageOf(reply);
    return { ...readReply(reply, schema), usage } as Structured<Value>;
  } catch (error) {
    return signal.aborted ? { status: 'cancelled' } : api.describe(error, []);
  }
}

/** A refused or cut-off reply comes with HTTP 200, and its text may even parse. */
function readReply(
  { content, stop_reason: stopReason }: Message,
  schema: JsonObject,
): { status: 'ok'; value: unknown } | Unusable {
  if (stopReason === 'refusal') return { status: 'refused', message: 'Claude declined to answer.' };
  if (stopReason === 'max_tokens' || stopReason === 'model_context_window_exceeded')
    return { status: 'cut-off', message: "Claude's reply was cut off at its token limit." };
  const value = parseJson(content.find((block) => block.type === 'text')?.text);
  const fits = value !== undefined && new Validator(schema).validate(value).valid;
  return fits && stopReason !== 'schema_enforcement_failed'
    ? { status: 'ok', value }
    : { status: 'malformed', message: "Claude's reply was not the JSON that was asked for." };
}

function parseJson(text = ''): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
