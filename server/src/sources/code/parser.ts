// oxlint-disable-next-line no-restricted-imports -- It reads only the grammars that ship with Toolwright.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Parser, Point, Tree } from 'web-tree-sitter';
import { memoizeLast } from '../../shared/memo.ts';
import { damageBetween } from './damage.ts';
import type { Parsed } from './lowering.ts';
import { PYTHON_TOKENS, SCRIPT_TOKENS, type Tokens } from './recovery/lines.ts';

export interface Grammar {
  parse: (text: string) => Tree;
  /** Takes over the tree of the text before an edit. */
  reparse: (tree: Tree, before: string, after: string) => Tree;
  tokens: Tokens;
  endsStatementsWithLines: boolean;
}

/** Parses each version of a text with the help of the one before. */
export class IncrementalParser {
  readonly #grammar: Grammar;
  #last: { text: string; tree: Tree } | undefined;

  constructor(grammar: Grammar) {
    this.#grammar = grammar;
  }

  parse(text: string): Parsed {
    const last = this.#last;
    if (last?.text === text) return last.tree.rootNode;
    const tree = last ? this.#grammar.reparse(last.tree, last.text, text) : this.#grammar.parse(text);
    this.#last = { text, tree };
    return tree.rootNode;
  }
}

/** Node has it, but its types come only with those of the browser. */
declare const WebAssembly: { Module: new (bytes: Uint8Array) => object };

let started: Promise<void> | undefined;

/** The build puts the WebAssembly files where `imports` in package.json says. */
function wasmFile(name: string): string {
  return createRequire(import.meta.url).resolve(`#wasm/${name}`);
}

export async function loadGrammar(name: 'typescript' | 'tsx' | 'python'): Promise<Grammar> {
  const { Edit, Language, Parser } = await import('web-tree-sitter');
  await (started ??= Parser.init({ locateFile: () => wasmFile('web-tree-sitter') }));
  // Many packages have files for only one of their language's grammars.
  const parser = memoizeLast((): Parser => {
    const compiled = new WebAssembly.Module(readFileSync(wasmFile(`tree-sitter-${name}`)));
    return new Parser().setLanguage(Language.loadSync(compiled));
  });
  return {
    tokens: name === 'python' ? PYTHON_TOKENS : SCRIPT_TOKENS,
    endsStatementsWithLines: name === 'python',
    parse: (text) => parser().parse(text)!,
    reparse(tree, before, after) {
      const { start, end, growth } = damageBetween(before, after);
      tree.edit(
        new Edit({
          startIndex: start,
          oldEndIndex: end,
          newEndIndex: end + growth,
          startPosition: pointAt(before, start),
          oldEndPosition: pointAt(before, end),
          newEndPosition: pointAt(after, end + growth),
        }),
      );
      const next = parser().parse(after, tree)!;
      tree.delete();
      return next;
    },
  };
}

function pointAt(text: string, offset: number): Point {
  let row = 0;
  let lineStart = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) {
    row++;
    lineStart = at + 1;
  }
  return { row, column: offset - lineStart };
}
