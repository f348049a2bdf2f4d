import type { Source } from './source.ts';

const START = { start: 0, end: 0 };

/** Of a code file whose package has not been read. */
export const NO_SOURCE: Source = {
  lists: [],
  outer: { value: null, draft: null, fault: undefined, unknown: [] },
  problems: { syntaxErrors: () => [], duplicateKeys: () => [], unreadTools: () => [] },
  excess: undefined,
  sharesText: false,
  repair: () => {},
  locate: () => START,
  extentOf: () => START,
  pathOf: () => [],
  edit: () => ({ refused: 'It is code, and holds no tools.' }),
};
