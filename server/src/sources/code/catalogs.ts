// From the reading of a package to its catalogs, and to what stands around them.
import { MORE_KEYS } from '../../model/entry.ts';
import type { CatalogParts } from '../../model/grouping.ts';
import { memoize } from '../../shared/memo.ts';
import type { Outer } from '../source.ts';
import { listsOf, type Contents } from './contents.ts';
import type { PackageReading } from './package-reading.ts';

export function catalogsOf(reading: PackageReading, contents: Contents): CatalogParts[] {
  const { loose, requests, alternatives, unread } = reading;
  const inCode = loose.filter(({ entries }) => entries.length > 0);
  // Tools that no request is seen to send may be joined by anything, a search tool above all.
  const together = {
    lists: [...listsOf(contents), ...inCode],
    envelope: undefined,
    isCutOff: contents.unread.some(({ isProgram }) => isProgram),
    gathering: { mayHaveMore: inCode.length > 0 || contents.programs.length > 0 },
  };
  return [
    ...(together.lists.length > 0 ? [together] : []),
    ...requests.map(({ list, path, value, unknown, mayHaveMore }): CatalogParts => {
      const showsAll = !unknown.some(([key]) => key === MORE_KEYS || key === 'mcp_servers');
      const envelope = { path, value: showsAll ? asRequest(value) : value, isConverse: false };
      const hidesFlags = list.entries.some((entry) =>
        entry.unknown.some(([key]) => key === MORE_KEYS || key === 'defer_loading'),
      );
      const gathering = { mayHaveMore: mayHaveMore || hidesFlags || unread.length > 0 };
      return { lists: [list], envelope, isCutOff: false, gathering };
    }),
    ...alternatives,
  ];
}

/** Rules take a body with `messages` for a whole request, in which what is absent is missing. */
const asRequest = memoize((value: object) => ({ ...value, messages: [] }));

export function outerOf({ requests }: PackageReading): Outer {
  const value = { requests: requests.map((request) => request.value) };
  const unknown = requests.flatMap(({ path, unknown: parts }) => parts.map((part) => [...path, ...part]));
  return { value, draft: value, fault: undefined, unknown };
}
