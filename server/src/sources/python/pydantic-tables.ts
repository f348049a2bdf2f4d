import { own } from '../../shared/json.ts';
import type { Value } from '../code/evaluation/values.ts';

const formatted = (format: string): Record<string, string> => ({ type: 'string', format });

/** By the name of a type, its schema. */
export const PLAIN_TYPES: Record<string, Record<string, string>> = {
  Any: {},
  object: {},
  str: { type: 'string' },
  int: { type: 'integer' },
  float: { type: 'number' },
  bool: { type: 'boolean' },
  bytes: formatted('binary'),
  date: formatted('date'),
  datetime: formatted('date-time'),
  time: formatted('time'),
  timedelta: formatted('duration'),
  UUID: formatted('uuid'),
  Path: formatted('path'),
  AnyUrl: formatted('uri'),
  HttpUrl: formatted('uri'),
  EmailStr: formatted('email'),
};

const KEYWORDS = {
  min_length: 'minLength',
  max_length: 'maxLength',
  ge: 'minimum',
  gt: 'exclusiveMinimum',
  le: 'maximum',
  lt: 'exclusiveMaximum',
  multiple_of: 'multipleOf',
  pattern: 'pattern',
  title: 'title',
  examples: 'examples',
};

/** The keywords that the arguments of `Field` give a schema of a type. */
export function fieldKeywords(settings: ReadonlyMap<string, Value>, type: string | undefined): Record<string, Value> {
  const keywords: Record<string, Value> = {};
  for (const [name, value] of settings) {
    const keyword = own(KEYWORDS, name);
    if (keyword) keywords[type === 'array' ? keyword.replace('Length', 'Items') : keyword] = value;
  }
  return keywords;
}
