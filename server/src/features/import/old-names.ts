import { subschemasOf } from '../../schema/walk.ts';
import type { Entry } from '../../model/entry.ts';
import type { ImportNote } from '../../shared/import.ts';
import { asString } from '../../shared/json.ts';
import { listOf, quote } from '../../shared/prose.ts';
import type { Placement } from './placing.ts';

const WORD = /\w+(?:[.-]\w+)*/g;
/** Any other name, such as `search`, is also an ordinary word. */
const LOOKS_LIKE_CODE = /[_.-]|[a-z][A-Z]/;

/** Warns of descriptions that call a tool of their source by a name that it does not have in the catalog. */
export function findOldNames(placements: readonly Placement[], entries: ReadonlyMap<string, Entry>): ImportNote[] {
  const present = placements.filter(({ name }) => entries.has(name));
  return [...Map.groupBy(present, ({ offer }) => offer.supplier).values()].flatMap((siblings) => {
    const newNames = new Map(siblings.map(({ offer, name }) => [offer.nameInSource, name]));
    for (const { name } of siblings) newNames.delete(name);
    return (newNames.size > 0 ? siblings : []).flatMap(({ name }): ImportNote[] => {
      const old = namesIn(entries.get(name)!).filter((word) => newNames.has(word));
      const [before, after] = [old, old.map((word) => newNames.get(word)!)].map((names) => listOf(names.map(quote)));
      const detail = `its text says ${before}, which the catalog calls ${after}`;
      return old.length > 0 ? [{ kind: 'warning', subject: name, detail }] : [];
    });
  });
}

/** The words of a tool's descriptions that may name another tool, and are not its own arguments. */
function namesIn({ description, tool }: Entry): string[] {
  const subschemas = subschemasOf(tool.input_schema);
  const text = [description, ...subschemas.map(({ schema }) => asString(schema.description))].join('\n');
  const names = new Set<string>();
  for (const { 0: word, index } of text.matchAll(WORD))
    if (
      LOOKS_LIKE_CODE.test(word) ||
      /^(?:[`'"]|\(\)| tool\b)/.test(text.slice(index + word.length, index + word.length + 6))
    )
      names.add(word);
  for (const { member } of subschemas) names.delete(String(member));
  return [...names];
}
