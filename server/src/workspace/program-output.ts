// From what a program has printed to its tools.
import { SERVED } from '../model/dialect.ts';
import { toEntry } from '../model/entry.ts';
import { asArray, asString, valueAt, type Json } from '../shared/json.ts';
import type { Program } from '../shared/programs.ts';
import { quote } from '../shared/prose.ts';
import type { Refusal } from '../shared/refusal.ts';
import { JSON_FORMAT } from '../sources/json/json-format.ts';
import { parseValue } from '../sources/json/parse.ts';
import type { Said } from '../sources/program/listing.ts';
import { YAML_FORMAT } from '../sources/yaml/yaml-format.ts';
import { Document, type Project } from './document.ts';
import { whyIncomplete, whyNoCatalog } from './unread.ts';

/** A `command` may print any data that a file could hold. */
export function readOutput(project: Project, { kind }: Pick<Program, 'kind'>, text: string): Said | Refusal {
  if (kind === 'mcp') {
    const said = parseValue(text);
    const entries = asArray(valueAt(said, ['tools'])).map((value) => toEntry({ value }, SERVED));
    return entries.length > 0 ? { entries, ...aboutServer(said) } : { refused: 'It listed no tools.' };
  }
  const document = new Document(project, 'output', text, /^\s*[[{]/.test(text) ? JSON_FORMAT : YAML_FORMAT);
  const problem = document.role === 'catalog' ? whyIncomplete(document) : whyNoCatalog(document);
  if (problem) return { refused: `What it printed starts with ${quote(text.trim())}. ${problem}` };
  const { length } = document.catalogs;
  if (length > 1) return { refused: `It printed ${length} sets of tools, such as requests. Have it print one.` };
  return { entries: document.catalog.entries, ...aboutServer(document.source.outer.value) };
}

function aboutServer(said: Json | undefined): Omit<Said, 'entries'> {
  return {
    serverName: asString(valueAt(said, ['serverInfo', 'name'])),
    instructions: asString(valueAt(said, ['instructions'])),
  };
}
