import { extname } from 'node:path';
import { JSON_FORMAT } from './json/json-format.ts';
import { PYTHON_FORMAT } from './python/python-format.ts';
import type { CodeFormat, FileKind, Format } from './source.ts';
import { JAVASCRIPT_FORMAT, TYPESCRIPT_FORMAT } from './typescript/typescript-formats.ts';
import { YAML_FORMAT } from './yaml/yaml-format.ts';

export const FORMATS: readonly Format[] = [JSON_FORMAT, YAML_FORMAT];
export const CODE_FORMATS: readonly CodeFormat[] = [TYPESCRIPT_FORMAT, JAVASCRIPT_FORMAT, PYTHON_FORMAT];
const ALL_FORMATS = [...FORMATS, ...CODE_FORMATS];

const BY_EXTENSION = new Map(
  ALL_FORMATS.flatMap((format) => format.extensions.map((extension) => [extension, format] as const)),
);

/** Of data files. */
export const EXTENSIONS = FORMATS.flatMap(({ extensions }) => extensions);
export const ALL_EXTENSIONS = ALL_FORMATS.flatMap(({ extensions }) => extensions);
export const LANGUAGES = ALL_FORMATS.flatMap(({ languages }) => languages);

/** What an import takes from a folder. A `.snap` file is a tool as a snapshot test stores it. */
export const IMPORTED_EXTENSIONS = [...EXTENSIONS, 'snap'];

/** Matches the extension at the end of a file's name. */
export const KNOWN_EXTENSION = new RegExp(`\\.(${ALL_EXTENSIONS.join('|')})$`);

/** An editor's word on the language comes first. Text without a name, as from a pipe, is JSON. */
export function formatOf(path: string, language?: string): Format | CodeFormat {
  const named = language === undefined ? undefined : ALL_FORMATS.find(({ languages }) => languages.includes(language));
  return named ?? BY_EXTENSION.get(extname(path).slice(1).toLowerCase()) ?? JSON_FORMAT;
}

export function isCode(format: FileKind): format is CodeFormat {
  return 'load' in format;
}

export function isData(format: FileKind): format is Format {
  return 'open' in format;
}
