import { isObject, type Json } from '../../../shared/json.ts';

/** How a file is laid out, so that what is written into it looks like the rest. */
export interface Style {
  eol: string;
  indent: string;
  /** What follows a colon or a comma within a line. */
  space: string;
}

export function styleOf(text: string): Style {
  const sample = text.slice(0, 8192);
  return {
    eol: sample.includes('\r\n') ? '\r\n' : '\n',
    indent: /\n([ \t]+)["{[]/.exec(sample)?.[1] ?? '  ',
    space: /^[^"]*"[^"]*":\S/.test(sample) ? '' : ' ',
  };
}

const SHORT_VALUE = 80;

/** `margin` is the indentation of the line on which the value starts; without one it stays on that line. */
export function render(value: Json, style: Style, margin?: string): string {
  const inline = renderInline(value, style.space);
  if (margin === undefined || inline.length <= SHORT_VALUE) return inline;
  return JSON.stringify(value, undefined, style.indent).replaceAll('\n', style.eol + margin);
}

function renderInline(value: Json | undefined, space: string): string {
  if (Array.isArray(value)) return `[${value.map((item) => renderInline(item, space)).join(`,${space}`)}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => `${JSON.stringify(key)}:${space}${renderInline(member, space)}`);
  return members.length === 0 ? '{}' : `{${space}${members.join(`,${space}`)}${space}}`;
}

/** The indentation before an offset, if nothing else precedes it on its line. */
export function marginAt(text: string, offset: number): string | undefined {
  let start = offset;
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start--;
  return text[start - 1] === '\n' ? text.slice(start, offset) : undefined;
}
