import { DEFAULT_SCALAR_STYLE_RULES, dump, SCALAR_STYLE, type ScalarStyleRule } from 'js-yaml';
import type { Json } from '../../../shared/json.ts';

/** How a file is laid out, so that what is written into it looks like the rest. */
export interface YamlStyle {
  eol: string;
  indent: number;
  /** Whether the dashes of a list stand further in than its key. */
  indentsLists: boolean;
  quote: "'" | '"';
  padsBrackets: boolean;
}

export const DEFAULT_YAML_STYLE: YamlStyle = {
  eol: '\n',
  indent: 2,
  indentsLists: true,
  quote: '"',
  padsBrackets: false,
};

export function yamlStyleOf(text: string): YamlStyle {
  const sample = text.slice(0, 8192);
  const [, aboveMap = '', map = '  '] = /^( *(?:- +)?)[\w$]+:\r?\n( +)[\w$]+:/m.exec(sample) ?? [];
  const [, aboveList = '', list = '  '] = /^( *(?:- +)?)[\w$]+:\r?\n( *)- /m.exec(sample) ?? [];
  return {
    eol: sample.includes('\r\n') ? '\r\n' : '\n',
    indent: Math.max(2, map.length - aboveMap.length),
    indentsLists: list.length > aboveList.length,
    quote: /: (['"])/.exec(sample)?.[1] === "'" ? "'" : '"',
    padsBrackets: /: \{(.)/.exec(sample)?.[1] === ' ',
  };
}

/** A string over several lines would take in a comment that follows it, so each stays on one. */
const onOneLine: ScalarStyleRule = (layout) => {
  if (layout.node.value.includes('\n')) layout.style = SCALAR_STYLE.DOUBLE_QUOTED;
};
const { tryLongOrMultilineAsBlock: _asBlock, ...OTHER_RULES } = DEFAULT_SCALAR_STYLE_RULES;

/** From column 0, with `\n` between lines. `quoted` also quotes a string that would not need it. */
export function renderYaml(value: Json, style: YamlStyle, form: 'block' | 'flow' | 'quoted'): string {
  // In brackets, more strings need quotes.
  const isWrapped = form === 'flow' && typeof value === 'string';
  const text = dump(isWrapped ? [value] : value, {
    indent: style.indent,
    seqNoIndent: !style.indentsLists,
    flowLevel: form === 'block' ? -1 : 0,
    flowBracketPadding: style.padsBrackets,
    quoteStyle: style.quote === '"' ? 'double' : 'single',
    forceQuotes: form === 'quoted',
    scalarStyleRules: [onOneLine, ...Object.values(OTHER_RULES)],
    lineWidth: -1,
    noRefs: true,
  }).trimEnd();
  return isWrapped ? text.slice(1, -1).trim() : text;
}

/** Gives every line but the first a margin. */
export function withMargin(text: string, column: number, { eol }: YamlStyle): string {
  return text.replace(/\r?\n/g, (_break, at: number) =>
    /^\r?\n\r?\n/.test(text.slice(at, at + 4)) ? eol : eol + ' '.repeat(column),
  );
}
