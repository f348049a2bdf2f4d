// Code that dispatches on a tool's name, as in `case "old_name":`, would stop working if only the tool were renamed.
import { memoize } from '../../../shared/memo.ts';
import { quote } from '../../../shared/prose.ts';
import { Obstacle } from '../../../shared/refusal.ts';
import { get } from '../evaluation/values.ts';
import type { PackageReading } from '../package-reading.ts';
import { encloses, type Node, type Written } from '../syntax.ts';

/** Each looks at what follows without taking it, since a quote may as well close a string as open one. */
const QUOTED = /"(?=([^"\n]{1,300})")|'(?=([^'\n]{1,300})')|`(?=([^`\n]{1,300})`)/g;
const AFTER_DOT = /\.([\w$]+)/g;

const mentionsBy = memoize((reading: PackageReading) =>
  memoize((pattern: RegExp) => {
    const all = reading.files.flatMap((file) =>
      Array.from(file.text.matchAll(pattern), (found) => ({
        name: found.slice(1).join(''),
        file,
        start: found.index,
        end: found.index + 1,
      })),
    );
    return Map.groupBy(all, ({ name }) => name);
  }),
);

const choicesIn = memoize(({ requests }: PackageReading) =>
  requests.flatMap(({ envelope }) => get(envelope, 'tool_choice', 'name')?.at ?? []),
);

/** A name that is a key, as in `{ track: tool(…) }`, can also be read with a dot. */
export function requireSoleMention(reading: PackageReading, name: string, definition: Node, isKey: boolean): void {
  const isRenamedToo = (mention: Written): boolean =>
    encloses(definition, mention) || choicesIn(reading).some((node) => encloses(node, mention));
  const other = (isKey ? [QUOTED, AFTER_DOT] : [QUOTED])
    .flatMap((pattern) => mentionsBy(reading)(pattern).get(name) ?? [])
    .find((mention) => !isRenamedToo(mention));
  if (!other) return;
  const line = other.file.text.slice(0, other.start).split('\n').length;
  throw new Obstacle(
    `The code has ${quote(name)} in another place too, on line ${line} of ${reading.shortPath(other.file.path)}. Rename it by hand.`,
  );
}
