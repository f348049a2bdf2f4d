// The draft 2020-12 meta-schema as a table of keywords. A general validator answers one wrong `type` with a cascade
// through `anyOf`, and takes far longer; the tests hold this to Ajv's verdict.
import { isObject, type Json, type JsonObject, type Path } from '../shared/json.ts';
import { KEYWORDS, TYPE_NAMES, type ValueKind } from './keywords.ts';

export interface KeywordFault {
  keyword: string;
  /** From the keyword's value to the part that is wrong. */
  within: Path;
  value: Json;
  /** What should stand there, or `repeated` for a second mention in a list of unique items. */
  expected: string;
}

type Fault = Omit<KeywordFault, 'keyword'>;
type Check = (value: Json) => readonly Fault[];

const FINE: readonly never[] = [];
const demand =
  (expected: string, holds: (value: Json) => boolean): Check =>
  (value) =>
    holds(value) ? FINE : [{ within: [], value, expected }];
const inside = (step: string | number, faults: readonly Fault[]): Fault[] =>
  faults.map((fault) => ({ ...fault, within: [step, ...fault.within] }));

function listOf(expected: string, item: Check, { least = 0, unique = false }): Check {
  return (value) => {
    if (!Array.isArray(value) || value.length < least) return [{ within: [], value, expected }];
    const faults: Fault[] = [];
    const seen = unique && value.length > 1 ? new Set<Json>() : undefined;
    value.forEach((member, index) => {
      const own = item(member);
      if (own.length > 0) faults.push(...inside(index, own));
      else if (seen?.has(member)) faults.push({ within: [index], value: member, expected: 'repeated' });
      seen?.add(member);
    });
    return faults;
  };
}

function mapOf(expected: string, member: Check): Check {
  return (value) => {
    if (!isObject(value)) return [{ within: [], value, expected }];
    const faults: Fault[] = [];
    for (const key in value) {
      const own = member(value[key]!);
      if (own.length > 0) faults.push(...inside(key, own));
    }
    return faults;
  };
}

const schema = demand('a schema', (value) => typeof value === 'boolean' || isObject(value));
const string = demand('a string', (value) => typeof value === 'string');
const boolean = demand('true or false', (value) => typeof value === 'boolean');
const names = listOf('a list of property names', string, { unique: true });
const typeName = demand('a JSON Schema type', (value) => typeof value === 'string' && TYPE_NAMES.includes(value));
const typeNames = listOf('a list of at least one type', typeName, { least: 1, unique: true });

const CHECKS: Record<ValueKind, Check> = {
  schema,
  string,
  boolean,
  names,
  'schema list': listOf('a list of at least one schema', schema, { least: 1 }),
  'schema map': mapOf('an object of schemas', schema),
  'dependency map': mapOf('an object', (value) => (Array.isArray(value) ? names(value) : schema(value))),
  'names map': mapOf('an object of lists of names', names),
  'flag map': mapOf('an object', boolean),
  type: (value) => (Array.isArray(value) ? typeNames(value) : typeName(value)),
  number: demand('a number', (value) => typeof value === 'number'),
  positive: demand('a number above 0', (value) => typeof value === 'number' && value > 0),
  count: demand(
    'a whole number, 0 or more',
    (value) => typeof value === 'number' && Number.isInteger(value) && value >= 0,
  ),
  list: demand('a list', Array.isArray),
  id: demand('a URI without a fragment', (value) => typeof value === 'string' && /^[^#]*#?$/.test(value)),
  anchor: demand('a plain name', (value) => typeof value === 'string' && /^[A-Za-z_][\w.-]*$/.test(value)),
};
const CHECK_BY_KEYWORD = new Map([...KEYWORDS].map(([keyword, kind]) => [keyword, CHECKS[kind]]));

/** The faults of one schema object; those of its subschemas are their own. Unknown keywords are allowed. */
export function keywordFaults(object: JsonObject): readonly KeywordFault[] {
  let faults: readonly KeywordFault[] = FINE;
  for (const keyword in object) {
    const value = object[keyword]!;
    // Half of all keywords are these two.
    if (typeof value === 'string' && (keyword === 'description' || (keyword === 'type' && value === 'string')))
      continue;
    const found = CHECK_BY_KEYWORD.get(keyword)?.(value) ?? FINE;
    if (found.length > 0) faults = [...faults, ...found.map((fault) => ({ ...fault, keyword }))];
  }
  return faults;
}
