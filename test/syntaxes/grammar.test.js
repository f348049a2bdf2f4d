import { readFileSync } from 'node:fs';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { describe, expect, test } from 'vitest';

const read = (path) => JSON.parse(readFileSync(path, 'utf8'));
const ours = read('package.json').contributes.grammars;
const grammars = [
  ...['json', 'jsonc'].map((name) => `node_modules/tm-grammars/grammars/${name}.json`),
  ...ours.map(({ path }) => path),
].map(read);
await oniguruma.loadWASM(readFileSync('node_modules/vscode-oniguruma/release/onig.wasm'));

async function tokenize(scope, text, injected = ours) {
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: (name) => Promise.resolve(grammars.find(({ scopeName }) => scopeName === name)),
    getInjections: (name) =>
      injected.filter(({ injectTo }) => injectTo.includes(name)).map(({ scopeName }) => scopeName),
  });
  const grammar = await registry.loadGrammar(scope);
  let state = textmate.INITIAL;
  return text.split('\n').flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.map(({ startIndex, endIndex, scopes }) => [line.slice(startIndex, endIndex), scopes.at(-1)]);
  });
}

describe.each(['source.json', 'source.json.comments'])('in %s', (scope) => {
  test('marks the flag and the search tools', async () => {
    expect(await tokenize(scope, '[{"type": "tool_search_tool_bm25_20251119", "defer_loading": true}]')).toEqual(
      expect.arrayContaining([
        ['defer_loading', 'keyword.control.defer-loading.toolwright'],
        ['tool_search_tool_bm25_20251119', 'support.class.search-tool.toolwright'],
      ]),
    );
  });

  test('colours the regex of a saved search, and recovers after it', async () => {
    const tokens = await tokenize(
      scope,
      '{"searches": [\n{"pattern": "^(a|\\\\d)+[\\"x]", "limit": 5},\n{"pattern": "[a"}\n], "pattern": "^b"}',
    );
    expect(tokens).toEqual(
      expect.arrayContaining([
        ['^', 'keyword.control.anchor.regexp'],
        ['|', 'keyword.operator.or.regexp'],
        ['\\\\d', 'constant.other.character-class.regexp'],
        ['+', 'keyword.operator.quantifier.regexp'],
      ]),
    );
    expect(tokens.find(([text]) => text === '^b')[1]).toMatch('string.quoted.double.json');
    expect(tokens.filter(([, name]) => name.startsWith('invalid'))).toEqual([]);
  });

  test('leaves other JSON as it is', async () => {
    const text =
      '{"pattern": "^a+$", "note": "defer_loading", "list": ["searches", "\\"defer_loading\\": 1"], "searches": 3, "type": "tool_search"} // "defer_loading":';
    expect(await tokenize(scope, text)).toEqual(await tokenize(scope, text, []));
  });
});
