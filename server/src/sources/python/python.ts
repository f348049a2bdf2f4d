import type { Language, Notation } from '../code/language.ts';
import { loadGrammar } from '../code/parser.ts';
import { filesFor } from './imports.ts';
import { called, decorated, partsOfFunction, schemaOf } from './libraries.ts';
import { DEFINITIONS } from './lower-definitions.ts';
import { EXPRESSIONS } from './lower-expressions.ts';
import { STATEMENTS } from './lower-statements.ts';

const NOTATION: Notation = {
  constant: (value) => (value === null ? 'None' : value ? 'True' : 'False'),
  escape(text, { quote, prefix }) {
    const inQuotes = JSON.stringify(text).slice(1, -1);
    const escaped = quote.startsWith('"')
      ? inQuotes
      : inQuotes.replace(/\\[^]|'/g, (found) => (found === '\\"' ? '"' : found === "'" ? "\\'" : found));
    // A raw string has no way to escape anything.
    if (/r/i.test(prefix) && escaped !== text) return undefined;
    return /f/i.test(prefix) ? escaped.replace(/[{}]/g, '$&$&') : escaped;
  },
  allowsBareKeys: false,
};

export async function loadPython(mark: RegExp): Promise<Language> {
  return {
    grammar: await loadGrammar('python'),
    rules: { ...EXPRESSIONS, ...STATEMENTS, ...DEFINITIONS },
    nothing: null,
    mark,
    filesFor,
    submodule: (specifier, name) => (specifier.endsWith('.') ? specifier + name : `${specifier}.${name}`),
    called,
    decorated,
    partsOfFunction,
    schemaOf,
    notation: NOTATION,
  };
}
