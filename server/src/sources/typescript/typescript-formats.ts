import type { CodeFormat } from '../source.ts';

/** Each way starts with letters that are rare in other code, which lets the search skip most of a file. */
const MARK = new RegExp(
  [
    /chema(?<=[iI]nput_?[sS]chema)/,
    /ool(?<=(?:\bt|T)ool)(?:s|Name|Defs?|Definitions?)?['"]? ?(?:[(<]|[:=] ?[[{(]|= ?['"])/,
    /ools(?<=\btools)\s?[:,]/,
    /Tool(?<=(?:extends|implements|:) \w{0,40}Tool)(?:Base|Definition|Def)?\b/,
    /(?:chema|meters)(?<=\b(?:schema|parameters)): (?:z\.|\{\s{0,40}type: ['"]object)/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

const load =
  (grammar: 'typescript' | 'tsx'): CodeFormat['load'] =>
  async () =>
    (await import('./typescript.ts')).loadTypeScript(grammar, MARK);

export const TYPESCRIPT_FORMAT: CodeFormat = {
  name: 'TypeScript',
  extensions: ['ts', 'mts', 'cts'],
  languages: ['typescript'],
  mark: MARK,
  load: load('typescript'),
};

/** The grammar with JSX reads plain JavaScript too. */
export const JAVASCRIPT_FORMAT: CodeFormat = {
  ...TYPESCRIPT_FORMAT,
  name: 'JavaScript',
  extensions: ['js', 'mjs', 'cjs', 'jsx', 'tsx'],
  languages: ['javascript', 'javascriptreact', 'typescriptreact'],
  load: load('tsx'),
};
