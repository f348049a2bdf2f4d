import { valueFaults, type ShapeFault } from '../api/shape-faults.ts';
import type { Shape } from '../api/shape.ts';
import { familyOf, typeDate } from '../api/tool-types.ts';
import { own, type Json, type Path } from '../shared/json.ts';
import { byLikeness, didYouMean, oneOf, quote, suggest, type Suggestion } from '../shared/prose.ts';
import { changeTo } from './common-fixes.ts';
import type { Fix, Report } from './rule.ts';

const EXPECTED = {
  string: 'a string',
  boolean: 'true or false',
  integer: 'a whole number',
  number: 'a number',
  array: 'a list',
  object: 'an object',
};

/** `subject` starts a sentence. */
export function toReport(fault: ShapeFault, subject: string): Report {
  const { path } = fault;
  const keys = path.filter((step) => typeof step === 'string');
  if (fault.kind === 'unknown') {
    const within = keys.length > 1 ? ` in ${quote(keys.at(-2))}` : '';
    const message = `${subject} has the unknown key ${quote(fault.key)}${within}.${didYouMean(fault.suggestion)}`;
    return { path, anchor: 'key', message, fixes: () => keyFixes(path, fault.suggestion) };
  }
  const { shape } = fault;
  const values = shape.type === 'string' ? shape.values : undefined;
  if (fault.kind === 'missing') {
    const only = values?.length === 1 ? values[0]! : undefined;
    const fixes = (): Fix[] =>
      only
        ? [
            {
              title: `Add ${quote(fault.key)}`,
              safe: true,
              changes: [{ op: 'set', path: [...path, fault.key], value: only }],
            },
          ]
        : [];
    return {
      path,
      message: `${subject} lacks the required ${quote(fault.key)}${keys.length > 0 ? ` in ${quote(keys.at(-1))}` : ''}.`,
      fixes,
    };
  }
  const { value } = fault;
  if (typeof value === 'string' && typeDate(value) && values?.some((known) => familyOf(known) === familyOf(value))) {
    const message = `${subject} has ${quote(value)} in ${quote(keys.at(-1))}, which is either a mistake or newer than Toolwright.`;
    return { path, message, severity: 'warning' };
  }
  const expected = values ? oneOf(values.map(quote)) : EXPECTED[shape.type];
  const place = typeof path.at(-1) === 'number' ? 'in' : 'for';
  return {
    path,
    message: `${subject} has ${quote(value)} ${place} ${quote(keys.at(-1))}, where ${expected} belongs.`,
    fixes: () => valueFixes(fault),
  };
}

function keyFixes(path: Path, suggestion: Suggestion | undefined): Fix[] {
  const remove: Fix = { title: `Remove ${quote(path.at(-1))}`, changes: [{ op: 'remove', path }] };
  if (!suggestion) return [remove];
  return [
    {
      title: `Rename to ${quote(suggestion.text)}`,
      safe: suggestion.evident,
      changes: [{ op: 'rename', path, key: suggestion.text }],
    },
    remove,
  ];
}

function valueFixes({ path, value, shape }: ShapeFault & { kind: 'invalid' }): Fix[] {
  if (value === null)
    return shape.required ? [] : [{ title: 'Remove the null', safe: true, changes: [{ op: 'remove', path }] }];
  if (shape.type === 'array') return listFixes(path, value, shape);
  const meant = readings(value, shape).find((reading) => valueFaults(reading, shape, []).length === 0);
  if (meant !== undefined) return [changeTo(path, meant, true)];
  const allowed = shape.type === 'string' ? (shape.values ?? []) : [];
  return byLikeness(JSON.stringify(value), allowed).map((text) => changeTo(path, text, false));
}

/** For one value where a list belongs. */
function listFixes(path: Path, value: Json, shape: Shape & { type: 'array' }): Fix[] {
  const isSound = (list: Json[]): boolean => valueFaults(list, shape, []).length === 0;
  const wrap = (safe: boolean): Fix[] =>
    isSound([value]) ? [{ title: 'Put it in a list', safe, changes: [{ op: 'wrap', path }] }] : [];
  const items = typeof value === 'string' ? itemsIn(value) : [value];
  if (items[0] === value) return wrap(true);
  const isFreeText = shape.items.type === 'string' && shape.items.isFreeText === true;
  const split = isSound(items) ? [changeTo(path, items, !isFreeText && items.length > 0)] : [];
  return isFreeText ? [...wrap(false), ...split] : split;
}

const DURATIONS: Record<string, string> = {
  300: '5m',
  '300s': '5m',
  '5min': '5m',
  3600: '1h',
  '3600s': '1h',
  '60m': '1h',
  '1hr': '1h',
};

/** What a value of the wrong type may plainly stand for. */
function readings(value: Json, shape: Shape): Json[] {
  if (typeof value === 'object') return [];
  const text = String(value);
  if (shape.type === 'object') return shape.fields?.type ? [{ type: value === true ? 'ephemeral' : text }] : [];
  if (shape.type !== 'string')
    return [unquoted(value) ?? (shape.type === 'boolean' && /^[01]$/.test(text) ? text === '1' : value)];
  const spelling = shape.values && suggest(text, shape.values);
  return shape.values ? [spelling?.evident ? spelling.text : (own(DURATIONS, text) ?? value)] : [];
}

/** A list that was written as one string, with commas or as JSON. */
export function itemsIn(text: string): string[] {
  return text.match(/[^\s,"'[\]]+/g) ?? [];
}

/** The boolean or number that was put in quotes. */
export function unquoted(value: Json): boolean | number | undefined {
  if (typeof value !== 'string') return undefined;
  if (/^(true|false)$/i.test(value)) return value.toLowerCase() === 'true';
  // More digits would be rounded.
  return /^-?\d+(\.\d+)?$/.test(value) && value.replace(/\D/g, '').length <= 15 ? Number(value) : undefined;
}
