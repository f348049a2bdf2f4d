// Fixes for schemas whose author's meaning is evident.
import type { Change } from '../../model/change.ts';
import { intendedType, KEYWORDS, TYPE_NAMES } from '../../schema/keywords.ts';
import { keywordFaults, type KeywordFault } from '../../schema/meta-schema.ts';
import { pathTo, propertiesOf, type Subschema } from '../../schema/walk.ts';
import { asArray, asObject, asString, isObject, type Json, type Path } from '../../shared/json.ts';
import { memoize } from '../../shared/memo.ts';
import { quote, suggest } from '../../shared/prose.ts';
import { changeTo } from '../common-fixes.ts';
import type { Fix } from '../rule.ts';
import { itemsIn, unquoted } from '../shape-reports.ts';

export function repairsFor(subschema: Subschema, fault: KeywordFault): Fix[] {
  const { keyword, within, value, expected } = fault;
  const path = pathTo(subschema, keyword, ...within);
  const remove = (title: string, safe: boolean): Fix => ({ title, safe, changes: [{ op: 'remove', path }] });
  const isWhole = within.length === 0;

  if (expected === 'repeated') return [remove('Remove the repeat', true)];
  if (keyword === 'type') return typeRepairs(subschema, path, value, isWhole);
  if (value === null && isWhole) return [remove(`Remove ${quote(keyword)}`, true)];
  if (keyword === 'required' && isWhole) return requiredRepairs(subschema, value);
  if (keyword === 'items' && Array.isArray(value)) return tupleRepairs(subschema, value);
  if (keyword.startsWith('exclusiveM') && typeof value === 'boolean') return boundRepairs(subschema, keyword, value);

  const kind = KEYWORDS.get(keyword);
  if (kind === 'schema map' && Array.isArray(value) && value.length === 0) return [changeTo(path, {}, true)];
  if (keyword === 'examples' || (kind === 'schema list' && isWhole && isObject(value)))
    // Text with commas may be several examples.
    return [{ title: 'Put it in a list', safe: !asString(value)?.includes(','), changes: [{ op: 'wrap', path }] }];
  const type = expected === 'a schema' && typeof value === 'string' ? intendedType(value) : undefined;
  // Under `properties`, a stray `"type": "object"` is a misplaced keyword as likely as an argument.
  if (type) return [changeTo(path, { type }, within[0] !== 'type')];
  const meant = unquoted(value);
  const mends = meant !== undefined && isWhole && keywordFaults({ [keyword]: meant }).length === 0;
  return mends ? [changeTo(path, meant, true)] : [];
}

function typeRepairs(subschema: Subschema, path: Path, value: Json, isWhole: boolean): Fix[] {
  const written = value === null && !isWhole ? 'null' : asString(value);
  const meant = written === undefined ? undefined : intendedType(written);
  if (meant) return [changeTo(path, meant, true)];
  if (value === null || /^any$/i.test(written ?? ''))
    return [
      {
        title: 'Remove "type", which allows any value',
        // A null may stand for the type "null", and a list names other types too.
        safe: isWhole && value !== null,
        changes: [{ op: 'remove', path: pathTo(subschema, 'type') }],
      },
    ];
  const union = isWhole ? written?.split(/\s*[|,]\s*/).map(intendedType) : undefined;
  if (union?.every((name) => name !== undefined)) return [changeTo(path, [...new Set(union)], true)];
  const suggestion = written === undefined ? undefined : suggest(written, TYPE_NAMES);
  return suggestion ? [changeTo(path, suggestion.text, false)] : [];
}

const flagOf = (written: Json | undefined): unknown => (typeof written === 'string' ? unquoted(written) : written);

/** Draft 3 marked each property. All of them are mended at once, since they write to the same list. */
function requiredRepairs(subschema: Subschema, value: Json): Fix[] {
  const path = pathTo(subschema, 'required');
  if (typeof flagOf(value) !== 'boolean') {
    if (typeof value !== 'string') return [];
    const isProperty = (name: string): boolean => Object.hasOwn(propertiesOf(subschema.schema), name);
    const names = isProperty(value) ? [value] : itemsIn(value);
    return [changeTo(path, names, names.every(isProperty))];
  }
  const { parent, keyword } = subschema;
  if (!parent || keyword !== 'properties')
    return [{ title: 'Remove "required"', safe: flagOf(value) === false, changes: [{ op: 'remove', path }] }];
  const listed = parent.schema.required;
  // The parent's own flag is in the way of its list until that has been moved.
  if (listed !== undefined && !Array.isArray(listed)) return [];

  return [moveRequiredFlags(parent)];
}

const moveRequiredFlags = memoize((parent: Subschema): Fix => {
  const listed = asArray(parent.schema.required);
  const flagged = Object.entries(propertiesOf(parent.schema))
    .map(([name, schema]) => ({ name, flag: flagOf(asObject(schema)?.required) }))
    .filter(({ flag }) => typeof flag === 'boolean');
  const changes = flagged.flatMap(({ name, flag }): Change[] => [
    { op: 'remove', path: pathTo(parent, 'properties', name, 'required') },
    ...(flag === true && !listed.includes(name)
      ? [{ op: 'append' as const, path: pathTo(parent, 'required'), value: name }]
      : []),
  ]);
  return { title: 'Move the "required" flags into the parent\'s list', safe: true, changes };
});

function tupleRepairs(subschema: Subschema, items: Json[]): Fix[] {
  const path = pathTo(subschema, 'items');
  const rest: Change = { op: 'rename', path: pathTo(subschema, 'additionalItems'), key: 'items' };
  if (items.length === 0)
    return [{ title: 'Remove the empty "items"', safe: true, changes: [{ op: 'remove', path }, rest] }];
  if (subschema.schema.prefixItems !== undefined || !items.every(isObject)) return [];
  const changes: Change[] = [{ op: 'rename', path, key: 'prefixItems' }, rest];
  const isTuple = items.length > 1 || subschema.schema.additionalItems !== undefined;
  const tuple: Fix = { title: 'Rename to "prefixItems", for a tuple', safe: isTuple, changes };
  // A single schema in brackets is as often meant for a list of such items.
  return isTuple
    ? [tuple]
    : [{ title: 'Use the one schema for every item', changes: [{ op: 'unwrap', path, key: '0' }] }, tuple];
}

/** Draft 4 qualified `minimum` with a flag; now the keyword holds the bound itself. */
function boundRepairs(subschema: Subschema, keyword: string, exclusive: boolean): Fix[] {
  const inclusive = keyword === 'exclusiveMinimum' ? 'minimum' : 'maximum';
  const remove: Change = { op: 'remove', path: pathTo(subschema, keyword) };
  if (!exclusive || subschema.schema[inclusive] === undefined)
    return [{ title: `Remove ${quote(keyword)}`, safe: !exclusive, changes: [remove] }];
  return [
    {
      title: `Move the bound into ${quote(keyword)}`,
      safe: true,
      changes: [remove, { op: 'rename', path: pathTo(subschema, inclusive), key: keyword }],
    },
  ];
}
