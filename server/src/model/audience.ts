import { looksBuiltIn } from '../api/tool-types.ts';
import { ANTHROPIC, MCP, type Dialect } from './dialect.ts';
import { modelIn, type Envelope } from './envelope.ts';
import type { Tally } from './tally.ts';

/** Whom a catalog is written for, which decides whether another vendor's dialect is a fault in it. */
export interface Audience {
  /**
   * `gateway` is a request for Claude in OpenAI's format, and `other vendor` anything else in another dialect. Both are
   * checked as they would be once converted.
   */
  reader: 'messages api' | 'gateway' | 'other vendor';
  /** Absent unless its request or most of its entries show it beyond doubt. */
  dialect: Dialect | undefined;
}

/** No gateway takes these beside OpenAI's format. */
const MESSAGES_API_KEYS = ['anthropic_version', 'system', 'stop_sequences', 'mcp_servers', 'output_config'];

export function audienceOf({ byDialect, typed }: Tally, envelope: Envelope | undefined): Audience {
  const others = [...byDialect].filter(([dialect]) => dialect !== ANTHROPIC).sort(([, a], [, b]) => b - a);
  const commonestOther = others[0]?.[0];
  const inOthers = others.reduce((sum, [, count]) => sum + count, 0);
  const inAnthropic = byDialect.get(ANTHROPIC) ?? 0;
  const hasBuiltIn = typed.some(({ tool }) => looksBuiltIn(tool.type));
  const otherVendor: Audience = { reader: 'other vendor', dialect: commonestOther };

  if (envelope?.isConverse) return otherVendor;
  if (envelope && isForClaude(envelope)) {
    if (!fitsGateway(envelope, commonestOther)) return { reader: 'messages api', dialect: ANTHROPIC };
    if (inAnthropic === 0) return { reader: 'gateway', dialect: commonestOther };
  } else if (inAnthropic === 0) {
    if (inOthers > 0 || envelope?.value.messages !== undefined) return otherVendor;
  } else if (inOthers > inAnthropic && !hasBuiltIn) {
    return otherVendor;
  }
  const isEvident = inAnthropic > inOthers || (inAnthropic === inOthers && hasBuiltIn);
  return { reader: 'messages api', dialect: isEvident ? ANTHROPIC : undefined };
}

/** Tools from several places need not share a dialect, and a request in code is known by the call that sends it. */
export function audienceOfGathered({ byDialect }: Tally, envelope: Envelope | undefined): Audience {
  const isAnthropic = envelope !== undefined || [...byDialect.keys()].every((dialect) => dialect === ANTHROPIC);
  return isAnthropic ? { reader: 'messages api', dialect: ANTHROPIC } : { reader: 'other vendor', dialect: undefined };
}

function isForClaude(envelope: Envelope): boolean {
  const { messages, anthropic_version: version } = envelope.value;
  return messages !== undefined && (version !== undefined || modelIn(envelope)?.includes('claude') === true);
}

/** Nothing takes MCP's format in a request. */
function fitsGateway({ value }: Envelope, dialect: Dialect | undefined): boolean {
  return dialect !== undefined && dialect !== MCP && !MESSAGES_API_KEYS.some((key) => key in value);
}
