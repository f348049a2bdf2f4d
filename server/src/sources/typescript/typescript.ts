import type { Language, Notation } from '../code/language.ts';
import { loadGrammar } from '../code/parser.ts';
import { filesFor } from './imports.ts';
import { called, schemaOf } from './libraries.ts';
import { DEFINITIONS } from './lower-definitions.ts';
import { EXPRESSIONS } from './lower-expressions.ts';
import { STATEMENTS } from './lower-statements.ts';
import { readZodMember } from './zod.ts';

const NOTATION: Notation = {
  constant: String,
  escape(text, { quote }) {
    const escaped = JSON.stringify(text).slice(1, -1);
    if (quote === '"') return escaped;
    return escaped.replace(/\\[^]|['`]|\$(?=\{)/g, (found) => {
      if (found === '\\"') return '"';
      return found === quote || (found === '$' && quote === '`') ? `\\${found}` : found;
    });
  },
  allowsBareKeys: true,
};

export async function loadTypeScript(grammar: 'typescript' | 'tsx', mark: RegExp): Promise<Language> {
  return {
    grammar: await loadGrammar(grammar),
    rules: { ...EXPRESSIONS, ...STATEMENTS, ...DEFINITIONS },
    nothing: undefined,
    mark,
    filesFor,
    called,
    read: readZodMember,
    schemaOf,
    notation: NOTATION,
  };
}
