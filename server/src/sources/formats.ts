import { extname } from 'node:path';
import { JSON_FORMAT } from './json/json-format.ts';
import type { Format } from './source.ts';
import { YAML_FORMAT } from './yaml/yaml-format.ts';

export const FORMATS: readonly Format[] = [JSON_FORMAT, YAML_FORMAT];

export const EXTENSIONS = FORMATS.flatMap(({ extensions }) => extensions);
export const LANGUAGES = FORMATS.flatMap(({ languages }) => languages);

/** What an import takes from a folder. A `.snap` file is a tool as a snapshot test stores it. */
export const IMPORTED_EXTENSIONS = [...EXTENSIONS, 'snap'];

/** Matches the extension at the end of a file's name. */
export const KNOWN_EXTENSION = new RegExp(`\\.(${EXTENSIONS.join('|')})$`);

/** An editor's word on the language comes first. Text without a name, as from a pipe, is JSON. */
export function formatOf(path: string, language?: string): Format {
  const extension = extname(path).slice(1).toLowerCase();
  return (
    FORMATS.find(({ languages }) => language !== undefined && languages.includes(language)) ??
    FORMATS.find(({ extensions }) => extensions.includes(extension)) ??
    JSON_FORMAT
  );
}
