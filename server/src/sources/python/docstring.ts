// The Google, Sphinx and NumPy styles of docstring, as far as libraries take descriptions from them.
import { literalText } from '../code/evaluation/members.ts';
import { cleanDoc, dedent } from '../code/evaluation/texts.ts';
import type { Closure, Text, Value } from '../code/evaluation/values.ts';

const TITLES = 'Args|Arguments|Parameters|Params|Returns|Yields|Raises|Exceptions|Attributes|Examples?';
const SECTION_START = new RegExp(
  String.raw`^(?:(?:${TITLES})(?::[ \t]*$|\n-{3,})|:(?:param|type|returns?|rtype|raises?)\b)`,
  'm',
);
const GOOGLE_ARGUMENTS = /^(?:Args|Arguments|Parameters|Params):[ \t]*\n((?:[ \t].*\n?|\n)*)/m;
const NUMPY_ARGUMENTS = /^Parameters\n-{3,}\n([^]*?)(?=^\w.*\n-{3,}|$(?![^]))/m;

export interface Docstring {
  /** Without its margin. */
  whole: Value;
  /** What comes before its sections. */
  prose: Value;
  parameters: Map<string, Text>;
}

export function docstringOf({ at: { docstring }, attributes }: Closure): Docstring | undefined {
  const written = attributes?.get('__doc__') ?? (docstring && literalText(docstring));
  if (written?.kind !== 'text') return written && { whole: written, prose: written, parameters: new Map() };
  const cleaned = cleanDoc(written.value);
  const prose = cleaned.slice(0, SECTION_START.exec(cleaned)?.index).trimEnd();
  // Words that a fix adds go with the prose, since some readers would take them for part of the last section.
  const proseLines = prose === cleaned ? undefined : prose.split('\n').length;
  const tail = written.tail && prose !== '' ? { ...written.tail, proseLines } : undefined;
  const parameters = describedIn(cleaned).map(([name, value]): [string, Text] => [
    name,
    { ...written, value, tail: undefined },
  ]);
  return {
    // A description in the options would take the place of the docstring, which is no way to add words to it.
    whole: { ...written, value: cleaned, tail, from: tail || cleaned === '' ? written.from : [{ ...written, tail }] },
    prose: { ...written, value: prose, tail },
    parameters: new Map(parameters),
  };
}

function describedIn(cleaned: string): [string, string][] {
  const entries = (section: string | undefined, pattern: RegExp): [string, string][] =>
    Array.from(dedent(section ?? '').matchAll(pattern), ([, name, words]) => [name!, cleanDoc(words!)]);
  return [
    ...entries(GOOGLE_ARGUMENTS.exec(cleaned)?.[1], /^\*{0,2}(\w+)(?: ?\(.*?\))?:(.*(?:\n+[ \t].*)*)/gm),
    ...entries(NUMPY_ARGUMENTS.exec(cleaned)?.[1], /^(\w+).*((?:\n+[ \t].*)*)/gm),
    ...entries(cleaned, /^:param (?:[^:\n]* )?(\w+):(.*(?:\n[^:\n].*)*)/gm),
  ];
}
