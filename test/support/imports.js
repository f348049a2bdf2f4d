import { dirname, join } from 'node:path';
import { lockPathOf } from '../../server/src/shared/files.ts';
import { Document } from '../../server/src/workspace/document.ts';
import { edited, open, toText } from './documents.js';
import { importTools } from './features.js';

export const mcp = (name, properties, description = 'From the server.') => ({
  name,
  description,
  inputSchema: { type: 'object', properties },
});

/** A catalog and its lock, which last through several imports and hand edits. */
export class ImportedCatalog {
  lock = '';
  /** The source files that exist. */
  files = new Set();

  constructor(content = '', fileName = 'tools.json') {
    this.text = toText(content);
    this.fileName = fileName;
  }

  get tools() {
    return open(this.text, { fileName: this.fileName }).entries.map(({ tool }) => tool);
  }

  get names() {
    return this.tools.map(({ name }) => name);
  }

  /** `change` works on the list of tools, in place. */
  edit(change) {
    const { tools } = this;
    change(tools);
    this.text = toText(tools);
  }

  replace(old, text) {
    if (!this.text.includes(old)) throw new Error(`The catalog does not hold ${old}`);
    this.text = this.text.replace(old, text);
  }

  /** A source is a list of tools from `depot.json`, or `{ tools, file }`, or `{ tools, origin }`. Gives the notes in short. */
  import(sources, options) {
    const target = open(this.text, { fileName: this.fileName });
    const { workspace, path } = target;
    const given = (Array.isArray(sources) && sources.every((each) => each.tools) ? sources : [sources]).map((each) => {
      const { tools, file = 'depot.json', ...rest } = Array.isArray(each) ? { tools: each } : each;
      this.files.add(file);
      return { label: file, origin: { kind: 'path', path: join(dirname(path), file) }, text: toText(tools), ...rest };
    });
    for (const file of this.files) workspace.open(new Document(workspace, join(dirname(path), file), ''));
    workspace.open(new Document(workspace, lockPathOf(path), this.lock));

    this.report = importTools(target, given, options);
    if (this.report.refused) return this.report.refused;
    const { edits, lockEdit, notes } = this.report;
    this.text = edited(target, edits);
    this.lock = edited(lockEdit.document, lockEdit.edits);
    return notes.map(({ kind, subject }) => `${kind} ${subject}`);
  }
}

export function importedFrom(sources, fileName) {
  const catalog = new ImportedCatalog('', fileName);
  catalog.import(sources);
  return catalog;
}
