// In Python, one unfinished line can make the parser give up on all the blocks around it. So each is parsed alone.
import type { TextEdit } from '../../../text/edits.ts';
import { blank, MAX_BLOCK_DEPTH, toBlocks, type Block } from './blocks.ts';
import type { Line } from './lines.ts';

/** These are whole only beside another line. */
const CLAUSE = /^(?:elif|else|try|except|finally|match|case)\b[^]*:$/;
const HEAD = /^(?:@|(?:async|def|class|if|elif|for|while|with)\b)/;

/** Edits that blank out each statement that does not parse, with its decorators and its body. */
export function findUnfinished(text: string, lines: readonly Line[], parses: (code: string) => boolean): TextEdit[] {
  const isWhole = (statement: Block): boolean => {
    const code = text.slice(statement[0]!.start, statement.at(-1)!.end);
    // A long list keeps its other items if the parser is left to it.
    if (CLAUSE.test(code) || (statement.length > 1 && !HEAD.test(code))) return true;
    return parses(code.startsWith('@') ? `${code}\ndef f(): pass` : code.endsWith(':') ? `${code} pass` : code);
  };
  const patch = (block: Block, depth: number): TextEdit[] => {
    const { indent } = block[0]!;
    const statements = toStatements(text, block);
    const heads = statements.filter(([first]) => first!.indent === indent);
    const lastHead = text.slice(heads.at(-1)![0]!.start, heads.at(-1)![0]!.end);
    const lacksDefinition = text[block[0]!.start] === '@' && !/^(?:async|def|class)\b/.test(lastHead);
    if (lacksDefinition || !heads.every(isWhole)) return [blank(text, block)];
    const body = depth < MAX_BLOCK_DEPTH ? statements.filter(([first]) => first!.indent > indent).flat() : [];
    return toBlocks(text, body).flatMap((inner) => patch(inner, depth + 1));
  };
  return toBlocks(text, lines).flatMap((block) => patch(block, 0));
}

/** Joins the lines that brackets or a backslash hold together. */
function toStatements(text: string, lines: readonly Line[]): Block[] {
  const statements: Line[][] = [];
  let depth = 0;
  let goesOn = false;
  for (const line of lines) {
    if (goesOn) statements.at(-1)!.push(line);
    else statements.push([line]);
    for (const bracket of line.brackets) depth += '([{'.includes(bracket) ? 1 : -1;
    goesOn = depth > 0 || text[line.end - 1] === '\\';
  }
  return statements;
}
