const LINE_REST = /[^\r\n]*/y;

export function lineEnd(text: string, start: number): number {
  LINE_REST.lastIndex = start;
  return LINE_REST.test(text) ? LINE_REST.lastIndex : text.length;
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

export function columnOf(text: string, offset: number): number {
  return offset - lineStart(text, offset);
}
