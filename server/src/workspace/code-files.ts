// From the document of a code file to its syntax.
import { MAX_CODE_LENGTH } from '../shared/files.ts';
import { memoize } from '../shared/memo.ts';
import { CodeFile } from '../sources/code/code-file.ts';
import type { Language } from '../sources/code/language.ts';
import type { Code } from '../sources/code/modules.ts';
import { CODE_FORMATS, isCode } from '../sources/formats.ts';
import type { CodeFormat } from '../sources/source.ts';
import type { Document } from './document.ts';

const languages = new Map<CodeFormat, Language>();
const loadLanguage = memoize(async (format: CodeFormat) => void languages.set(format, await format.load()));
const codeFiles = new WeakMap<Document, CodeFile>();

/** Loads the parser for files of these formats, and for those that they can import. */
export async function loadLanguagesFor(documents: readonly Document[]): Promise<void> {
  const marks = new Set(documents.map(({ format }) => format.mark));
  await Promise.all(CODE_FORMATS.filter(({ mark }) => marks.has(mark)).map(loadLanguage));
}

/** Nothing for a file that cannot be read, or whose parser has not been loaded. */
export function codeOf(document: Document): Code | undefined {
  const { path, format, buffer, unreadable } = document;
  const language = isCode(format) ? languages.get(format) : undefined;
  if (!language || unreadable || buffer.length > MAX_CODE_LENGTH) return undefined;
  if (!codeFiles.has(document))
    codeFiles.set(document, new CodeFile(path, buffer.text, language.grammar, language.rules));
  const file = codeFiles.get(document)!;
  file.update(buffer.text);
  return { file, language };
}
