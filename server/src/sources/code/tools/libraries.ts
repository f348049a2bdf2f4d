// Where each library takes the parts of a tool, within the options that it is given.
import { ALWAYS_LOAD, ANTHROPIC, SERVED, WRAPPED, type Dialect } from '../../../model/dialect.ts';

export interface Library {
  dialect: Dialect;
  /** By a key of the tool in its dialect, the path that leads to it in the options. */
  spelling: Record<string, readonly string[]>;
  /** Its options are the tool itself, so any key can be written there. */
  isVerbatim?: boolean;
}

const TEXTS = { name: ['name'], description: ['description'] };
const PASSED_ON = ['defer_loading', 'cache_control', 'strict', 'input_examples', 'allowed_callers'];

function under(holder: readonly string[], keys: readonly string[]): Library['spelling'] {
  return Object.fromEntries(keys.map((key) => [key, [...holder, key]]));
}

export const ANTHROPIC_LITERAL: Library = { dialect: ANTHROPIC, spelling: {}, isVerbatim: true };
export const ANTHROPIC_HELPER: Library = { dialect: ANTHROPIC, spelling: { ...TEXTS, ...under([], PASSED_ON) } };

export const AI_SDK: Library = {
  dialect: ANTHROPIC,
  spelling: {
    description: ['description'],
    defer_loading: ['providerOptions', 'anthropic', 'deferLoading'],
    cache_control: ['providerOptions', 'anthropic', 'cacheControl'],
  },
};

export const LANGCHAIN: Library = {
  dialect: ANTHROPIC,
  spelling: { ...TEXTS, ...under(['extras'], ['defer_loading', 'cache_control']) },
};

export const MCP_SERVER: Library = { dialect: SERVED, spelling: { ...TEXTS, _meta: ['_meta', ALWAYS_LOAD] } };
export const PYTHON_MCP_SERVER: Library = { dialect: SERVED, spelling: { ...TEXTS, _meta: ['meta', ALWAYS_LOAD] } };
export const AGENT_SDK: Library = { dialect: SERVED, spelling: { _meta: ['alwaysLoad'] } };

/** A project's own wrapper or class, or a library that is not in this list. */
export const WRAPPER: Library = { dialect: WRAPPED, spelling: {} };
