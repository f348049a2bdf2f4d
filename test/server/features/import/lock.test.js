import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tool } from '../../../../server/src/rules/samples.ts';
import { ImportedCatalog, importedFrom, mcp } from '../../../support/imports.js';

const [SCAN, OPEN, SEAL] = ['scan', 'open', 'seal'].map((name) => mcp(name, { [`${name}_id`]: {} }, `Does a ${name}.`));
const server = (address, tools, more) => ({
  origin: { kind: 'server', name: 'docker', address },
  tools: { serverInfo: { name: address.split(':')[0] }, tools },
  ...more,
});
const configured = (name, tools, prefix) => ({ origin: { kind: 'configured', name, address: 'crm' }, tools, prefix });

describe('a tool is gone', () => {
  test('only from its own source, whatever the prefixes', () => {
    const catalog = importedFrom([configured('crm', [SCAN, OPEN]), configured('crm-eu', [SCAN, OPEN])]);
    expect(catalog.import(configured('crm', [SCAN]))).toEqual(['gone crm_open']);
    expect(catalog.report).toMatchObject({ hasDrift: true, prunable: 1, otherSources: ['crm-eu'] });
  });

  test('from a file that has moved, but not from one that is still there', () => {
    const catalog = importedFrom([SCAN, OPEN]);
    expect(catalog.import({ file: 'copy.json', tools: [SCAN] })).toEqual(['clash scan']);
    catalog.files.delete('depot.json');
    expect(catalog.import({ file: 'other.json', tools: [SEAL] })).toEqual(['new seal']);
    expect(catalog.import({ file: 'copy.json', tools: [SCAN] })).toEqual(['gone open']);
  });

  test('from a server whose command has changed, but not from another server', () => {
    const catalog = importedFrom(server('depot:1', [SCAN, OPEN]));
    expect(catalog.import(server('van:1', [SCAN]))).toEqual(['clash scan']);
    expect(catalog.import(server('depot:2', [SCAN]))).toEqual(['gone open']);
  });

  test('from a pipe that still has some of its tools', () => {
    const catalog = importedFrom({ origin: undefined, tools: [SCAN, OPEN] });
    expect(catalog.import({ origin: undefined, tools: [SEAL] })).toEqual(['new seal']);
    expect(catalog.import({ origin: undefined, tools: [SCAN] })).toEqual(['gone open']);
  });

  test.each([
    [
      'a file of its folder cannot be opened',
      {},
      [{ label: 'b', cause: 'No.', origin: { kind: 'path', path: resolve('/project/depot.json') } }],
    ],
    ['the source does not parse', { tools: '[{"inputSchema"' }],
    ['only running the code would tell it', { unread: ['open'] }],
    ['it may be inside a string', { tools: { tools: [SCAN], more: JSON.stringify([tool()]) } }],
  ])('but never when %s', (_case, source, failures) => {
    const catalog = importedFrom([SCAN, OPEN]);
    const { text, lock } = catalog;
    expect(catalog.import({ tools: [SCAN], ...source }, { failures, prune: true })).toContain('warning depot.json');
    expect([catalog.text, catalog.lock]).toEqual([text, lock]);
  });
});

describe('two tools of one name', () => {
  const other = mcp('scan', { page: {} }, 'Scans a page.');
  const wiki = { file: 'wiki.json', tools: [other] };

  test.each([
    ['with', (lock) => lock, []],
    ['without', () => '', ['warning tools.json']],
  ])('each stay with their source, %s a lock', (_case, lockAfter, notes) => {
    const catalog = importedFrom([SCAN]);
    expect(catalog.import(wiki)).toEqual(['clash scan', 'new wiki_scan']);
    const { text } = catalog;
    catalog.lock = lockAfter(catalog.lock);
    expect([catalog.import(wiki), catalog.import([SCAN]), catalog.text]).toEqual([notes, [], text]);
  });

  test('are told apart in files of one name', () => {
    const catalog = importedFrom({ file: 'a/tools.json', tools: [SCAN, OPEN] });
    expect(catalog.import({ file: 'b/tools.json', tools: [other] })).toEqual(['clash scan', 'new imported_scan']);
  });

  test('in one source keep their places', () => {
    expect(importedFrom([SCAN, other]).import([SCAN, other])).toEqual([]);
  });

  test('are one tool under one prefix', () => {
    const catalog = importedFrom({ prefix: 'x', tools: [SCAN] });
    expect(catalog.import({ ...wiki, prefix: 'x' })).toContain('warning x_scan');
    expect([catalog.tools, catalog.lock.includes('depot')]).toMatchObject([[{ description: 'Scans a page.' }], false]);
  });

  test('are one tool if it has moved from one source to another', () => {
    const catalog = importedFrom([SCAN, OPEN]);
    expect(catalog.import([{ tools: [OPEN] }, { ...wiki, tools: [SCAN] }])).toEqual(['warning scan']);
  });

  test('are two if the author wrote one before the source had the other', () => {
    const catalog = importedFrom([OPEN]);
    catalog.edit((tools) => tools.push(tool({ name: 'scan' })));
    expect(catalog.import([OPEN, SCAN])).toEqual(['clash scan', 'new depot_scan']);
  });
});

describe('by hand', () => {
  test.each([
    ['a legal spelling', { name: 'a_b', description: 'Mine.', input_schema: { type: 'object' } }],
    ['its description', { name: 'mine', input_schema: { type: 'object' } }],
    ['its schema', { name: 'mine', description: 'Mine.' }],
  ])('a renamed tool is known by %s, and goes on following its source', (_trait, change) => {
    const catalog = importedFrom([{ ...SCAN, name: 'a.b' }, OPEN]);
    catalog.edit(([first]) => Object.assign(first, change));
    expect(catalog.import([{ ...SCAN, name: 'a.b' }, OPEN])).toContain(`renamed ${change.name}`);
    expect([catalog.names, catalog.report.hasDrift]).toEqual([[change.name, 'open'], false]);
    catalog.import([{ ...SCAN, name: 'a.b', strict: false }, OPEN]);
    expect(catalog.tools[0].strict).toBe(false);
  });

  test('a tool that two others resemble is not taken for either', () => {
    const catalog = importedFrom([SCAN, OPEN]);
    catalog.edit((tools) => tools.splice(0, 1, { ...tools[0], name: 'one' }, { ...tools[0], name: 'two' }));
    expect(catalog.import([SCAN, OPEN])).toEqual(['omitted depot.json']);
  });

  test('a deleted tool stays out until its line in the lock is deleted too', () => {
    const catalog = importedFrom([SCAN, OPEN]);
    catalog.edit((tools) => tools.shift());
    expect([catalog.import([SCAN, OPEN]), catalog.report.hasDrift]).toEqual([['omitted depot.json'], false]);
    catalog.lock = catalog.lock.replace(/.*"name":"scan".*\n/, '');
    expect(catalog.import([SCAN, OPEN])).toEqual(['new scan']);
  });

  test('a deleted tool that is gone too is forgotten', () => {
    const catalog = importedFrom([SCAN, OPEN]);
    catalog.edit((tools) => tools.shift());
    expect([catalog.import([OPEN]), catalog.lock.includes('scan')]).toEqual([[], false]);
  });

  test('a source whose tools were all taken out comes back whole', () => {
    const catalog = importedFrom([SCAN, OPEN]);
    catalog.text = '';
    expect(catalog.import([SCAN, OPEN])).toEqual(['new scan', 'new open']);
  });
});

describe('a prefix', () => {
  test('is remembered, and another one renames the tools that the author has not', () => {
    const catalog = importedFrom({ prefix: 'a', tools: [SCAN, OPEN] });
    catalog.replace('Does a scan.', 'Mine.');
    catalog.replace('a_open', 'unlock');
    catalog.import([SCAN, OPEN]);
    expect(catalog.names).toEqual(['a_scan', 'unlock']);
    expect(catalog.import({ prefix: 'b', tools: [SCAN, OPEN] })).toContain('changed b_scan');
    expect(catalog.tools).toMatchObject([{ name: 'b_scan', description: 'Mine.' }, { name: 'unlock' }]);
  });

  test('renames the keys of a map', () => {
    const catalog = new ImportedCatalog({
      tools: { scan: { description: 'Does a scan.', input_schema: SCAN.inputSchema } },
    });
    catalog.import([SCAN]);
    catalog.import({ prefix: 'b', tools: [SCAN] });
    expect(Object.keys(JSON.parse(catalog.text).tools)).toEqual(['b_scan']);
  });

  test('tells two accounts of one command apart, with a warning', () => {
    const catalog = importedFrom(server('depot', [SCAN], { prefix: 'a' }));
    expect(catalog.import(server('depot', [SCAN], { prefix: 'b' }))).toEqual(['warning depot.json', 'new b_scan']);
    expect(catalog.import(server('depot', [SCAN], { prefix: 'a' }))).toEqual([]);
  });

  test.each([
    ['Use read_text.', true],
    ['See `open` first.', true],
    ['Use the open tool.', true],
    ['Reads an open file.', false],
    ['Use fs_read_text, or read_texts.', false],
  ])('leaves an old name in %j: %s', (text, isOld) => {
    const tools = [mcp('read_text'), mcp('open'), mcp('a', {}, text), mcp('b', { path: { description: text } })];
    const notes = new ImportedCatalog().import({ prefix: 'fs', tools });
    expect(notes.filter((note) => note.startsWith('warning'))).toEqual(isOld ? ['warning fs_a', 'warning fs_b'] : []);
  });

  test("is not missed on an argument that has a tool's name", () => {
    const tools = [mcp('read_text'), mcp('a', { read_text: {} }, 'Set read_text to read it.')];
    expect(new ImportedCatalog().import({ prefix: 'fs', tools })).toEqual(['new fs_read_text', 'new fs_a']);
  });
});

describe('pruning', () => {
  test.each([
    ['a description', 'Does a open.', 'Mine.', '"description" holds changes'],
    ['an example', '"name": "open",', '"name": "open", "input_examples": [{}],', '"input_examples" holds changes'],
    ['a comment', '"name": "open",', '"name": "open", // why', 'a comment'],
    ['a comment above it', '},\n  {', '},\n  // why\n  {', 'a comment'],
  ])("spares a tool with %s of the author's", (_what, old, text, cause) => {
    const catalog = importedFrom([SCAN, OPEN, SEAL]);
    catalog.replace(old, text);
    catalog.replace('"name": "seal",', '"name": "seal", "defer_loading": false,');
    expect(catalog.import([SCAN], { prune: true })).toEqual(['gone open', 'removed seal']);
    expect([catalog.names, catalog.report.notes[0].detail]).toEqual([['scan', 'open'], expect.stringContaining(cause)]);
    expect([catalog.import([SCAN]), catalog.report.prunable]).toEqual([['gone open'], 0]);
  });

  test('spares a tool whose anchor another uses', () => {
    const catalog = importedFrom([SCAN, OPEN], 'tools.yaml');
    catalog.replace('type: object', 'type: &kind object');
    catalog.replace('type: object', 'type: *kind');
    expect([catalog.import([OPEN], { prune: true }), catalog.names]).toEqual([['gone scan'], ['scan', 'open']]);
  });

  test('spares the last tool of a list', () => {
    const catalog = importedFrom([SCAN, OPEN]);
    catalog.edit((tools) => tools.pop());
    expect([catalog.import([OPEN], { prune: true }), catalog.names]).toEqual([
      ['omitted depot.json', 'gone scan'],
      ['scan'],
    ]);
  });
});

describe('the lock', () => {
  test.each([
    ['"sources": [', '<<<<<<< HEAD\n"sources": [', 'not valid JSON at line 3'],
    ['"lockVersion": 1', '"lockVersion": 2', 'needs a newer Toolwright'],
    ['"lockVersion": 1', '"version": 1', 'It needs "lockVersion"'],
    ['"imported"', '"other"', 'Its source 1'],
    ['"path"', '"ftp"', 'Its source 1'],
  ])('is refused once %s has become %j', (old, text, cause) => {
    const catalog = importedFrom([SCAN]);
    catalog.lock = catalog.lock.replace(old, text);
    expect(catalog.import([OPEN])).toMatch(
      new RegExp(`^Nothing was imported into tools.json. tools.lock.json .*${cause}`),
    );
  });

  test('is left as it is formatted, in whatever order the source lists its tools', () => {
    const catalog = importedFrom([SCAN, OPEN]);
    const lock = (catalog.lock = JSON.stringify(JSON.parse(catalog.lock), undefined, 4));
    catalog.import([OPEN, SCAN]);
    expect(catalog.lock).toBe(lock);
  });

  test('names a file that is far away without its path', () => {
    const { lock } = importedFrom({ file: '../home/ada/depot.json', tools: [SCAN] });
    expect([JSON.parse(lock).sources[0].name, lock.includes('ada/')]).toEqual(['depot.json', false]);
  });

  test('is never imported into', () => {
    expect(new ImportedCatalog('', 'a.lock.json').import([SCAN])).toContain('is the record of an import');
  });
});
