// `toolwright diff OLD NEW`, and what any comparison reports.
import { describe, expect, test } from 'vitest';
import { SEARCH_TOOLS } from '../../../server/src/api/tool-types.ts';
import {
  BM25,
  CACHED,
  DEFERRED,
  manyTools,
  otherTool,
  request,
  tool,
  toolWith,
} from '../../../server/src/rules/samples.ts';
import { ARRIVE, outline, RIVAL, SOUND, UNCHANGED, WEAK } from '../../support/diffs.js';
import { project } from '../../support/project.js';
import { LABEL, pythonServer, TRACK, typeScriptServer } from '../../support/servers.js';

const compare = (old, now, others = {}, format = 'json') =>
  project({ 'old.json': old, 'new.json': now, ...others }).run(`diff old.json new.json --format ${format}`);
const outlineOf = async (...args) => outline(await compare(...args));
const CODE = { type: 'string', description: 'The code on the receipt.' };

describe('tools', () => {
  test('are added, removed and changed, which is no fault', async () => {
    const old = [
      toolWith({ code: { ...CODE, enum: ['a', 'b'] }, to: { ...CODE, anyOf: [{ type: 'string' }] } }),
      otherTool(),
    ];
    const now = [
      RIVAL,
      toolWith({ code: { ...CODE, enum: ['a', 'c'] }, to: { ...CODE, anyOf: [{ type: 'null' }] }, 'a.b': CODE }),
    ];
    expect(await outlineOf(old, now)).toEqual({
      ...UNCHANGED,
      added: ['arrive'],
      removed: ['print_label'],
      changed: [
        'track_parcel /input_schema/properties/code/enum /input_schema/properties/to/anyOf/0/type /input_schema/properties/a.b',
      ],
    });
  });

  test('are the same in another order, syntax or dialect', async () => {
    const yaml = [LABEL, TRACK].map(
      (each) => `- inputSchema: {type: object}\n  description: ${each.description}\n  name: ${each.name}\n`,
    );
    const { run } = project({
      'old.json': [tool({ ...TRACK, ...DEFERRED }), tool(LABEL), BM25],
      'new.yaml': yaml.join(''),
    });
    expect(outline(await run('diff old.json new.yaml --format json'))).toEqual({ ...UNCHANGED, removed: [BM25.name] });
  });

  test('of one name are told apart by what they hold', async () => {
    const [first, second] = [tool(), tool({ description: 'Track a parcel that was sent by sea or by air.' })];
    expect(await outlineOf([first, second], [second, first])).toEqual(UNCHANGED);
    expect(await outlineOf([first], [second, first])).toEqual({
      ...UNCHANGED,
      code: 1,
      added: ['track_parcel'],
      new: ['duplicate-name'],
    });
  });

  test('are compared in every list of a file', async () => {
    const batch = (last) => ({
      requests: [[tool(), otherTool()], [last]].map((tools) => ({ params: request(tools) })),
    });
    expect(await outlineOf(batch(RIVAL), batch({ ...RIVAL, description: 'TODO' }))).toMatchObject({
      changed: ['arrive /description'],
      new: ['weak-description'],
    });
  });

  test('cost what the budget says', async () => {
    const { run } = project({ 'old.json': SOUND, 'new.json': [...SOUND, { ...RIVAL, ...DEFERRED }] });
    const [before, after] = [
      await run('budget old.json --format json'),
      await run('budget new.json --format json'),
    ].map(({ json }) => json().tokens);
    expect((await run('diff old.json new.json --format json')).json()).toMatchObject({
      tokens: { before: before.all, after: after.all },
      upfrontTokens: { before: before.upfront, after: after.upfront },
    });
  });
});

describe('findings', () => {
  test('fail only if they are new errors or warnings', async () => {
    expect(await outlineOf([WEAK], [tool(), WEAK])).toEqual({ ...UNCHANGED, added: ['track_parcel'] });
    expect(await outlineOf([tool()], [tool(), WEAK])).toMatchObject({ code: 1, new: ['weak-description'] });
    expect(await outlineOf([tool(), WEAK], [tool()])).toMatchObject({ code: 0, fixed: ['weak-description'] });
    expect(await outlineOf([tool()], [toolWith({ code: {} })])).toMatchObject({
      code: 0,
      new: ['undescribed-argument'],
    });
  });

  test.each([
    ['the first deferred tool', (order) => order([tool(DEFERRED), otherTool(DEFERRED)])],
    [
      'the first deferred tool without a search tool',
      (order) => [RIVAL, ...order([tool(DEFERRED), otherTool(DEFERRED)])],
    ],
    ['the strict tool past the limit', (order) => order(manyTools(22, { strict: true }))],
    ['the breakpoint past the limit', (order) => order(manyTools(6, CACHED))],
    ['the deferred tool past the limit', (order) => [SEARCH_TOOLS.regex, ...order(manyTools(10_001, DEFERRED))]],
    ['the first of two search tools', (order) => [...order([BM25, SEARCH_TOOLS.regex]), ...manyTools(10, DEFERRED)]],
    ['the later of two tools', (order) => order([tool(), tool({ name: 'track_order' })])],
    [
      'the first of two arguments',
      (order) => [
        toolWith(
          Object.fromEntries(
            order([
              ['a', {}],
              ['b', {}],
            ]),
          ),
        ),
      ],
    ],
    ['a required name', (order) => [toolWith({ code: CODE }, { required: order(['code', 'day']) })]],
    ['a saved search', (order) => ({ tools: SOUND, searches: order([ARRIVE, { pattern: '(' }]) })],
  ])('on %s outlast another order', async (_place, catalog) => {
    const { run } = project({
      'old.json': catalog((items) => items),
      'new.json': catalog((items) => items.toReversed()),
    });
    expect((await run('check new.json --format json')).json()).not.toEqual([]);
    expect(outline(await run('diff old.json new.json --format json'))).toMatchObject({ code: 0, new: [], fixed: [] });
  });

  test('outlast a figure in their message, and the tool that they happen to stand on', async () => {
    const heavy = { ...RIVAL, description: RIVAL.description.repeat(3) };
    expect(await outlineOf([tool()], [tool(), heavy], { 'toolwright.json': { maxUpfrontTokens: 1 } })).toEqual({
      ...UNCHANGED,
      added: ['arrive'],
    });
  });

  test('on a whole list outlast its move within the file', async () => {
    for (const tools of [manyTools(10), [...SOUND, ...manyTools(31)]])
      expect(await outlineOf(tools, { tools })).toEqual(UNCHANGED);
  });

  test('outlast a description that goes from missing to weak', async () => {
    expect(await outlineOf([{ ...WEAK, description: undefined }], [WEAK])).toMatchObject({
      code: 0,
      new: [],
      fixed: [],
    });
  });

  test('are new in another tool, argument or search', async () => {
    const swapped = (rule) => ({ code: 1, new: [rule], fixed: [rule] });
    const requiring = (name) => [toolWith({ code: CODE }, { required: [name] })];
    const searching = (pattern) => ({ tools: SOUND, searches: [{ pattern }] });
    expect(await outlineOf([WEAK], [{ ...WEAK, name: 'weigh_van' }])).toMatchObject(swapped('weak-description'));
    expect(await outlineOf(requiring('day'), requiring('hour'))).toMatchObject(swapped('unknown-required'));
    expect(await outlineOf(searching('('), searching('['))).toMatchObject(swapped('invalid-search'));
  });

  test('are new if they have become graver, and not the reverse', async () => {
    const { run } = project({
      'a/tools.json': [WEAK],
      'a/toolwright.json': {},
      'b/tools.json': [WEAK],
      'b/toolwright.json': { rules: { 'weak-description': 'error' } },
    });
    expect(outline(await run('diff a b --format json'))).toEqual({ ...UNCHANGED, code: 1, new: ['weak-description'] });
    expect(outline(await run('diff b a --format json'))).toEqual(UNCHANGED);
  });

  test('follow the settings of the other side where one has none', async () => {
    const settings = { model: 'claude-sonnet-4-5', maxUpfrontTokens: 1, rules: { misspelt: 'off' } };
    const { run } = project({ 'copy.json': SOUND, 'app/tools.json': SOUND, 'app/toolwright.json': settings });
    for (const paths of ['copy.json app/tools.json', 'app/tools.json copy.json'])
      expect(outline(await run(`diff ${paths} --format json`))).toEqual(UNCHANGED);
  });
});

describe('saved searches', () => {
  const searching = (tools, ...searches) => ({ tools, searches });

  test('break, with the tool that displaced the expected one, and are mended', async () => {
    const [old, now] = [searching(SOUND, ARRIVE), searching([...SOUND, RIVAL], ARRIVE)];
    const result = await compare(old, now);
    expect(outline(result)).toEqual({ ...UNCHANGED, code: 1, added: ['arrive'], broken: ['arrive'] });
    expect(result.json().searches.broken).toMatchObject([
      {
        file: 'new.json',
        pointer: '/searches/0',
        returnedBefore: ['track_parcel'],
        returned: ['arrive'],
        displacedBy: ['arrive'],
        isNew: false,
      },
    ]);
    expect(await outlineOf(now, old)).toEqual({ ...UNCHANGED, removed: ['arrive'], mended: ['arrive'] });
  });

  test('blame no other tool if the expected one has lost its word', async () => {
    const now = [RIVAL, tool({ description: 'Track a parcel and tell when it will come.' })];
    const { json } = await compare(searching([tool()], ARRIVE), searching(now, ARRIVE));
    expect(json().searches.broken).toMatchObject([
      { displacedBy: [], reasons: [expect.stringContaining('does not match')] },
    ]);
  });

  test('that failed already are worse only if they miss more', async () => {
    const both = { query: 'parcel', expect: ['track_parcel', 'print_label'] };
    const failing = searching([tool(), otherTool()], both);
    expect(await outlineOf(failing, searching([tool(), otherTool(), RIVAL], both))).toMatchObject({
      code: 0,
      broken: [],
    });
    const wordless = tool({ description: 'Track a shipment and tell when it will arrive.' });
    expect(await outlineOf(failing, searching([wordless, otherTool()], both))).toMatchObject({
      code: 1,
      broken: ['parcel'],
    });
  });

  test('name the tool that pushed out the last of their alternatives', async () => {
    const any = { query: 'arrive', limit: 1, expectAny: ['track_parcel'] };
    const { json } = await compare(searching(SOUND, any), searching([...SOUND, RIVAL], any));
    expect(json().searches.broken).toMatchObject([{ expectAny: ['track_parcel'], displacedBy: ['arrive'] }]);
  });

  test('are each judged by their own expectations', async () => {
    const updated = searching(
      [...SOUND, RIVAL],
      { ...ARRIVE, expect: ['arrive'] },
      { query: 'vans', expect: ['arrive'] },
    );
    expect(await outlineOf(searching(SOUND, ARRIVE), updated)).toEqual({ ...UNCHANGED, added: ['arrive'] });
    const { code, json } = await compare(
      searching(SOUND, ARRIVE),
      searching(SOUND, ARRIVE, { query: 'vans', expect: ['track_parcel'] }),
    );
    expect([code, json().searches.broken]).toMatchObject([1, [{ isNew: true, search: { text: 'vans' } }]]);
  });

  test.each(['old.json', 'new.json'])(
    'of %s alone test both sides, and their own faults are no change',
    async (catalog) => {
      const searches = [ARRIVE, { pattern: '(' }, { query: 'vans', expect: ['print_label'] }];
      expect(await outlineOf(SOUND, [...SOUND, RIVAL], { 'a.searches.json': { catalog, searches } })).toEqual({
        ...UNCHANGED,
        code: 1,
        added: ['arrive'],
        broken: ['arrive'],
      });
    },
  );

  test('can be named, for one catalog', async () => {
    const { run } = project({
      'a/tools.json': SOUND,
      'b/tools.json': [...SOUND, RIVAL],
      'b/more.json': [tool()],
      'package.searches.json': { catalog: 'elsewhere/', searches: [ARRIVE] },
    });
    const files = 'diff a/tools.json b/tools.json --format json --searches';
    expect(outline(await run(`${files} package.searches.json`))).toMatchObject({ code: 1, broken: ['arrive'] });
    expect(await run(`${files} b/more.json`)).toMatchObject({
      code: 2,
      err: expect.stringContaining('needs a "searches" list'),
    });
    expect(await run('diff a b --searches package.searches.json')).toMatchObject({
      code: 2,
      err: expect.stringContaining('one catalog'),
    });
  });

  test('that need the API are counted, and one that should have run is no pass', async () => {
    const task = searching(SOUND, { task: 'Where is my parcel?', expect: ['track_parcel'] });
    expect(await compare(task, task, {}, 'text')).toMatchObject({
      code: 0,
      out: expect.stringContaining('1 saved search cannot be judged offline.'),
    });
    const endless = searching([tool({ description: `${'a'.repeat(60)}!` })], { pattern: '^(a+)+$', expect: [] });
    const { code, json } = await compare(endless, endless);
    expect([code, json().unread.map(({ side }) => side)]).toEqual([2, ['before', 'after']]);
  });
});

describe('code', () => {
  test('is compared with another language, folder by folder within one package', async () => {
    const { run } = project({
      'package.json': {},
      'a/server.ts': typeScriptServer(TRACK),
      'b/server.py': pythonServer(TRACK, LABEL),
    });
    expect(outline(await run('diff a b --format json'))).toMatchObject({
      code: 0,
      added: ['print_label'],
      removed: [],
    });
    for (const paths of ['a/server.ts b/server.py', 'a .'])
      expect(await run(`diff ${paths}`)).toMatchObject({
        code: 2,
        err: expect.stringContaining('belong to one package'),
      });
  });

  test('has no finding fixed by becoming unknown', async () => {
    const { run } = project({
      'a/server.ts': typeScriptServer(WEAK),
      'b/server.ts': typeScriptServer({ ...WEAK, computed: 'describe()' }),
    });
    expect(outline(await run('diff a b --format json'))).toEqual({ ...UNCHANGED, changed: ['weigh_box /description'] });
    expect((await run('diff a b')).out).toContain('1 tool is only partly known');
  });

  test('has a new finding where a new tool shares a faulty constant, and has it once', async () => {
    const sharing = (...names) =>
      `const TEXT = 'TODO';\n${typeScriptServer(...names.map((name) => ({ name, computed: 'TEXT' })))}`;
    const { run } = project({ 'a/server.ts': sharing('weigh'), 'b/server.ts': sharing('weigh', 'scan', 'sort') });
    const weak = (await run('diff a b --format json'))
      .json()
      .findings.new.filter(({ rule }) => rule === 'weak-description');
    expect(weak).toMatchObject([{ file: 'b/server.ts', line: 1, message: expect.stringContaining('"scan"') }]);
  });
});

describe('saved lists', () => {
  async function listed(files) {
    return (await project(files).run('list --format json')).out;
  }
  const ofServer = (...tools) => listed({ 'server.ts': typeScriptServer(...tools) });

  test('differ in nothing but their tools', async () => {
    const computed = { name: 'weigh_box', computed: 'describe()' };
    const now = await listed({ 'src/main.ts': `\n\n${typeScriptServer(RIVAL, computed, LABEL, TRACK)}` });
    expect(await outlineOf(await ofServer(TRACK, LABEL), now)).toEqual({
      ...UNCHANGED,
      added: ['arrive', 'weigh_box'],
    });
  });

  test("keep a server's tools deferred, without asking for a search tool", async () => {
    const hidden = {
      name: 'cancel_shipment',
      description: 'Stops it at the next depot, if it is still in the country.',
    };
    const { code, json } = await compare([tool(TRACK)], await ofServer(TRACK, hidden));
    expect([code, json().findings.new]).toMatchObject([
      1,
      [{ rule: 'unfindable-tool', file: 'new.json', pointer: '/1/name' }],
    ]);
  });

  test('of a data file are held to all that the file is', async () => {
    const [old, now] = [
      await listed({ 'tools.json': [BM25, tool(DEFERRED)] }),
      await listed({ 'tools.json': [tool(DEFERRED)] }),
    ];
    expect(await outlineOf(old, now)).toMatchObject({ code: 1, new: ['all-tools-deferred'] });
  });

  test('of a program keep its order, and can lie in its project', async () => {
    const { run, write } = project({
      'toolwright.json': { sources: [{ command: 'cat printed.txt', code: 'api' }] },
      'printed.txt': [tool(DEFERRED), otherTool(DEFERRED)],
      'api/a.yaml': `summary: ${LABEL.description}`,
      'package.searches.json': { catalog: '.', searches: [{ pattern: '_', limit: 1, expect: ['track_parcel'] }] },
    });
    const save = async () => (await run('list --run --format json')).json();
    const rows = await save();
    const diff = async () =>
      outline(await run('diff old.json new.json --searches package.searches.json --format json'));
    write('old.json', rows);
    write(
      'new.json',
      rows.toReversed().map((row) => ({ ...row, file: 'api/a.yaml' })),
    );
    expect(await diff()).toEqual(UNCHANGED);
    write('printed.txt', [otherTool(DEFERRED), tool(DEFERRED)]);
    write('new.json', await save());
    expect(await diff()).toEqual({ ...UNCHANGED, code: 1, broken: ['_'] });
  });

  test('keep requests apart', async () => {
    const batch = (...tools) => listed({ 'batch.json': { requests: [1, 2].map(() => ({ params: request(tools) })) } });
    expect(await outlineOf(await batch(tool()), await batch(tool(), otherTool()))).toEqual({
      ...UNCHANGED,
      added: ['print_label'],
    });
  });

  test('can come from standard input, or lie in the folder that they are compared with', async () => {
    const input = await ofServer(TRACK);
    const { run, write } = project({ 'package.json': {}, 'server.ts': typeScriptServer(TRACK, LABEL) });
    const expected = { ...UNCHANGED, added: ['print_label'] };
    expect(outline(await run('diff - . --format json', { input }))).toEqual(expected);
    write('old.json', input);
    expect(outline(await run('diff old.json . --format json'))).toEqual(expected);
  });
});

describe('it exits with 2', () => {
  const HALF = JSON.stringify([tool(), otherTool()]).slice(0, -30);

  test.each([
    ['an old file that is cut off', { 'old.json': HALF }, 'old.json: It is not valid JSON'],
    ['a new file that is cut off', { 'new.json': HALF }, 'new.json: It is not valid JSON'],
    ['an empty file', { 'new.json': '' }, 'new.json: It is empty'],
    ['settings that do not parse', { 'toolwright.json': '{' }, 'toolwright.json must be mended'],
    [
      'a file that is excluded',
      { 'toolwright.json': { exclude: ['old.json'] } },
      'old.json: toolwright.json excludes it',
    ],
    ['searches that do not parse', { 'new.searches.json': '{"catalog": ' }, 'new.searches.json: It is not valid JSON'],
    ['searches that are no list', { 'new.json': { tools: SOUND, searches: {} } }, '"searches" must be a list'],
    ['tools inside a string', { 'new.json': { tools: SOUND, body: JSON.stringify(SOUND) } }, 'inside a string'],
  ])('for %s, and never says that nothing got worse', async (_case, files, message) => {
    const { code, out, err } = await compare(SOUND, SOUND, files, 'text');
    expect([code, err]).toEqual([2, expect.stringContaining(message)]);
    expect(out).not.toMatch(/Nothing got worse|Removed|Added/);
  });

  test.each([
    ['diff old.json', 'Name two paths'],
    ['diff --base main old.json old.json', 'Name two paths'],
    ['diff old.json missing.json', 'missing.json: It cannot be read'],
    ['diff old.json notes', 'notes: It holds no catalog'],
  ])('for %s', async (command, message) => {
    const { run } = project({ 'old.json': SOUND, 'notes/a.json': {} });
    expect(await run(command)).toMatchObject({ code: 2, out: '', err: expect.stringContaining(message) });
  });
});

describe('for people', () => {
  const old = { tools: [...SOUND, WEAK], searches: [ARRIVE] };
  const now = {
    tools: [BM25, otherTool({ description: 'TODO' }), toolWith({ code: {} }, {}, DEFERRED), RIVAL],
    searches: [ARRIVE],
  };

  test('as text', async () => {
    expect((await compare(old, now, {}, 'text')).out).toMatchInlineSnapshot(`
      "Broken searches
        new.json:34 query "arrive" (displaced by "arrive"): "track_parcel" ranks 2nd, past the limit of 1. It is outranked by "arrive".

      New findings
        new.json:9 warning: "print_label" has a placeholder for a description. Say what it does, when to use it and what it returns, in the words that users would. (weak-description)
        1 hint (undescribed-argument)

      Tools in old.json → new.json
        Added arrive
        Removed weigh_box
        Changed print_label: /description
        Changed track_parcel: /input_schema/properties
        Estimated tokens: 420 → 433 (+13) in all, 726 → 727 (+1) up front

      Fixed findings
        old.json:24 warning: "weigh_box" has a placeholder for a description. Say what it does, when to use it and what it returns, in the words that users would. (weak-description)

      1 broken search and 1 new warning.
      Compared 1 catalog: 1 tool added, 1 removed and 2 changed.
      "
    `);
  });

  test('says that a cost has stayed the same', async () => {
    const deferring = (description) => [BM25, tool({ description, ...DEFERRED })];
    const { out } = await project({
      'a.json': deferring('Track a parcel.'),
      'b.json': deferring('Track one late parcel.'),
    }).run('diff a.json b.json');
    expect(out).toMatch(/in all, still \d+ up front/);
  });

  test('as Markdown', async () => {
    expect((await compare(old, now, {}, 'markdown')).out).toMatchInlineSnapshot(`
      "### Toolwright: 1 broken search and 1 new warning.

      Compared 1 catalog: 1 tool added, 1 removed and 2 changed.

      **Broken searches**

      - \`new.json:34\` query \`arrive\` (displaced by \`arrive\`): \`track_parcel\` ranks 2nd, past the limit of 1. It is outranked by \`arrive\`.

      **New findings**

      - \`new.json:9\` warning: \`print_label\` has a placeholder for a description. Say what it does, when to use it and what it returns, in the words that users would. (weak-description)
      - 1 hint (undescribed-argument)

      **Tools in \`old.json\` → \`new.json\`**

      - Added \`arrive\`
      - Removed \`weigh_box\`
      - Changed \`print_label\`: \`/description\`
      - Changed \`track_parcel\`: \`/input_schema/properties\`
      - Estimated tokens: 420 → 433 (+13) in all, 726 → 727 (+1) up front

      **Fixed findings**

      - \`old.json:24\` warning: \`weigh_box\` has a placeholder for a description. Say what it does, when to use it and what it returns, in the words that users would. (weak-description)
      "
    `);
  });

  test('Markdown stays short, and says what it leaves out', async () => {
    const catalogs = (side, fields) =>
      Array.from({ length: 30 }, (_, index) => [`${side}/${index}.json`, manyTools(100, fields)]);
    const { run } = project(Object.fromEntries([...catalogs('a', {}), ...catalogs('b', { description: 'TODO' })]));
    const { out } = await run('diff a b --format markdown');
    expect(out.split('\n').length).toBeLessThan(80);
    for (const text of ['3,000 new warnings', 'and 2,992 more', 'and 92 more', '26 more catalogs'])
      expect(out).toContain(text);
  });

  test('Markdown cuts a long name, and a long message after a sentence', async () => {
    const searches = [{ query: 'vans', expect: Array.from({ length: 20 }, (_, index) => `missing_${index}`) }];
    const old = { tools: [tool()], searches: [ARRIVE] };
    const { out } = await compare(
      old,
      { tools: [tool(), otherTool({ name: 'x'.repeat(5000) })], searches },
      {},
      'markdown',
    );
    expect(out).toMatch(/new query `vans`: (No tool is named `missing_\d`\. ?){2,9}\n/);
    expect(out).not.toContain('x'.repeat(101));
  });

  test("Markdown has a user's text only as code", async () => {
    const name = '@team #1 `<img src=x>` [a](https://example.invalid) |\n# :tada: *b*';
    const { out } = await compare(
      [tool()],
      { tools: [tool(), tool({ name, [name]: 1 })], searches: [{ query: name, expect: [name], reject: [name] }] },
      {},
      'markdown',
    );
    const outsideCode = out.replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '').replace(/^### |^\*\*|\*\*$/gm, '');
    expect(out).toContain('@team');
    expect(outsideCode).not.toMatch(/[@#`<[|*]|https|:tada/);
  });

  test('Markdown says what was not compared', async () => {
    const { out } = await compare(SOUND, SOUND, { 'new.searches.json': '{' }, 'markdown');
    expect(out).toMatch(
      /^### Toolwright: Not everything could be compared\.\n[^]*- `new.searches.json`, after the change: /,
    );
  });
});
