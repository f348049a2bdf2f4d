import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Document } from '../../server/src/workspace/document.ts';
import { open, toText } from './documents.js';

/** A project whose one source is an MCP server with a weak description. */
export const DEPOT = {
  'toolwright.json': { sources: [{ mcp: 'sh depot/depot.sh', code: 'depot' }] },
  'depot/depot.sh': readFileSync('test/support/depot.sh', 'utf8'),
};

/** The settings of a project whose one program has printed `runs`. `files` are its code. */
export function withProgram({ runs, files = {}, program = { command: 'list-tools', code: '.' }, settings = {} }) {
  const written = typeof settings === 'string' ? settings : { sources: [program], ...settings };
  const document = open(written, { fileName: 'toolwright.json' });
  const { workspace } = document;
  const folder = dirname(document.path);
  for (const [name, text] of Object.entries(files)) workspace.open(new Document(workspace, join(folder, name), text));
  const [text, repeated] = runs.map(toText);
  workspace.outputs.run = () => Promise.resolve({ text, repeated });
  return document;
}
