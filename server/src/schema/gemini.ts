import { asString, type Json } from '../shared/json.ts';
import { KEYWORDS, TYPE_NAMES } from './keywords.ts';
import { subschemasOf } from './walk.ts';

/** Gemini writes types in capitals and, as Protocol Buffers do, counts as strings. */
export function fromGeminiSchema(written: Json): Json {
  const translated = structuredClone(written);
  for (const { schema } of subschemasOf(translated)) {
    if (schema.type === 'TYPE_UNSPECIFIED') delete schema.type;
    const type = asString(schema.type)?.toLowerCase();
    if (type !== undefined && TYPE_NAMES.includes(type)) schema.type = type;
    for (const [keyword, value] of Object.entries(schema))
      if (KEYWORDS.get(keyword) === 'count' && /^\d+$/.test(asString(value) ?? '')) schema[keyword] = Number(value);
  }
  return translated;
}
