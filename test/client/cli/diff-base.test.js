// `toolwright diff --base`.
import { existsSync, readFileSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { otherTool, tool } from '../../../server/src/rules/samples.ts';
import { ARRIVE, outline, RIVAL, SOUND, UNCHANGED, WEAK } from '../../support/diffs.js';
import { project } from '../../support/project.js';
import { repository } from '../../support/repository.js';
import { LABEL, pythonServer, TRACK, typeScriptServer } from '../../support/servers.js';

const DIFF = 'diff --base main --format json';
const ADDED = { ...UNCHANGED, added: ['arrive'] };
const FAULTY = [...SOUND, WEAK];
const inFolder = (folder) => ({ shell: `cd ${folder} && "$@"` });
const refusal = (message) => ({ code: 2, err: expect.stringContaining(message) });

function changed(before, changes) {
  const folder = repository(before);
  folder.change(changes);
  return folder;
}

test('it takes in committed, staged, unstaged and untracked changes, and writes nothing', async () => {
  const { git, commit, change, path, run } = repository({
    'a.json': FAULTY,
    'b.json': SOUND,
    'c.json': SOUND,
    'same.json': SOUND,
  });
  const named = (name) => ({ ...RIVAL, name });
  git('switch', '--create', 'work');
  commit({ 'a.json': [...FAULTY, named('committed')] });
  change({ 'b.json': [...SOUND, named('staged')] });
  git('add', 'b.json');
  change({ 'c.json': [...SOUND, named('unstaged')], 'd.json': [named('untracked')] });
  const status = git('status', '--porcelain');
  // A command that refreshes the index would now rewrite it.
  utimesSync(path('same.json'), 1, 1);
  const index = readFileSync(path('.git/index'));
  expect(outline(await run(DIFF))).toEqual({ ...UNCHANGED, added: ['committed', 'staged', 'unstaged', 'untracked'] });
  expect(readFileSync(path('.git/index'))).toEqual(index);
  expect(git('status', '--porcelain')).toBe(status);
});

describe('sources', () => {
  test.each([
    [
      'ts',
      'package.json',
      `import { TEXT } from './text.js';\n${typeScriptServer({ ...TRACK, computed: 'TEXT' })}`,
      'export const TEXT',
    ],
    ['py', 'pyproject.toml', `from text import TEXT\n${pythonServer({ ...TRACK, computed: 'TEXT' })}`, 'TEXT'],
  ])('a constant in another .%s file is read from the base too', async (extension, manifest, server, constant) => {
    const text = `text.${extension}`;
    const { run } = changed(
      {
        [manifest]: '',
        [`server.${extension}`]: server,
        [text]: `${constant} = "${TRACK.description}"\n`,
        'package.searches.json': { catalog: '.', searches: [ARRIVE] },
      },
      { [text]: `\n${constant} = "TODO"\n` },
    );
    const result = await run(DIFF);
    expect(outline(result)).toMatchObject({ code: 1, changed: ['track_parcel /description'], broken: ['arrive'] });
    expect(result.json().findings.new).toContainEqual(
      expect.objectContaining({ rule: 'weak-description', file: text, line: 2 }),
    );
  });

  test('each side has its own "sources", and a data file among them its own findings', async () => {
    const extra = `- name: arrive\n  name: arrive\n  description: Vans arrive, and this lists when they do so.\n  input_schema: {type: object}\n`;
    const { run } = changed(
      { 'toolwright.json': { sources: ['server.ts'] }, 'server.ts': typeScriptServer(TRACK), 'extra.yaml': extra },
      { 'toolwright.json': { sources: ['server.ts', 'extra.yaml'] } },
    );
    expect(outline(await run(DIFF))).toMatchObject({ added: ['arrive'], removed: [], new: ['duplicate-key'] });
  });

  test('each side has its own settings, and a new mistake in them is a finding', async () => {
    const { run } = changed({ 'tools.json': SOUND }, { 'toolwright.json': { maxUpfrontTokens: 1, modle: '' } });
    expect(outline(await run(`${DIFF} tools.json`))).toEqual({
      ...UNCHANGED,
      code: 1,
      new: ['over-budget', 'invalid-settings'],
    });
  });

  test('searches may name a folder for its only catalog', async () => {
    const { run } = changed(
      { 'tools.json': SOUND, 'all.searches.json': { catalog: '.', searches: [ARRIVE] } },
      { 'tools.json': [...SOUND, RIVAL] },
    );
    expect(outline(await run(DIFF))).toEqual({ ...ADDED, code: 1, broken: ['arrive'] });
  });

  test.each(['.', 'tools.json', 'toolwright.json'])('a program is never started, and %s gets advice', async (named) => {
    const settings = { sources: ['tools.json', { command: 'touch started' }] };
    const { run, path } = repository({ 'toolwright.json': settings, 'tools.json': SOUND });
    expect(await run(`${DIFF} ${named}`)).toMatchObject(refusal('Save "toolwright list --run --format json"'));
    expect(existsSync(path('started'))).toBe(false);
  });

  test('a search that was deleted is not missed', async () => {
    const { run } = changed(
      { 'tools.json': SOUND, 'tools.searches.json': { catalog: 'tools.json', searches: [ARRIVE] } },
      { 'tools.json': [...SOUND, RIVAL], 'tools.searches.json': undefined },
    );
    expect(outline(await run(DIFF))).toEqual(ADDED);
  });

  test('what is committed but ignored is left out on both sides', async () => {
    const { git, commit, run } = repository({ 'tools.json': SOUND, '.gitignore': 'old/', 'old/tools.json': FAULTY });
    git('add', '--force', 'old');
    commit();
    expect((await run(DIFF)).json().catalogs).toMatchObject([{ before: 'tools.json', after: 'tools.json' }]);
  });
});

describe('paths', () => {
  const files = {
    'a/package.json': {},
    'a/src/server.ts': typeScriptServer(TRACK),
    'b/tools.json': SOUND,
    'checks/b.json': { catalog: '../b/tools.json', searches: [ARRIVE] },
  };
  const changes = { 'a/more/label.ts': typeScriptServer(LABEL), 'b/tools.json': [...SOUND, RIVAL] };
  const inData = { ...ADDED, code: 1, broken: ['arrive'] };

  test('without one, every catalog below the current folder is compared', async () => {
    const { run } = changed(files, changes);
    expect((await run(DIFF)).json().catalogs).toMatchObject([
      { after: 'a', added: ['print_label'] },
      { after: 'b/tools.json', added: ['arrive'] },
    ]);
    const result = await run(DIFF, inFolder('b'));
    expect(outline(result)).toEqual(inData);
    expect(result.json().searches.broken[0].file).toBe('../checks/b.json');
  });

  test('a new file or folder of code stands for its package, and searches for their catalog', async () => {
    const { run } = changed(files, changes);
    for (const path of ['a/more', 'a/more/label.ts'])
      expect(outline(await run(`${DIFF} ${path}`))).toEqual({ ...UNCHANGED, added: ['print_label'] });
    expect(outline(await run(`${DIFF} checks/b.json`))).toEqual(inData);
  });

  test('one in another repository is compared there, whatever a hook has set', async () => {
    const other = changed(files, changes);
    const { run, path } = repository({});
    expect(outline(await run(`${DIFF} ${other.path('b')}`, { env: { GIT_DIR: path('.git') } }))).toEqual(inData);
  });

  test('one that never held a catalog is no pass', async () => {
    expect(await repository(files).run(`${DIFF} b/tool.json`)).toMatchObject(
      refusal('b/tool.json: It holds no catalog'),
    );
  });
});

describe('a catalog', () => {
  test('that is new has only new findings, and one that is deleted only fixed ones', async () => {
    const { run } = changed(
      { 'a.json': [WEAK], 'kept.json': SOUND },
      { 'a.json': undefined, 'b.json': [{ ...WEAK, name: 'scan' }] },
    );
    expect(outline(await run(`${DIFF} a.json`))).toEqual({
      ...UNCHANGED,
      removed: ['weigh_box'],
      fixed: ['weak-description'],
    });
    expect(outline(await run(`${DIFF} b.json`))).toEqual({
      ...UNCHANGED,
      code: 1,
      added: ['scan'],
      new: ['weak-description'],
    });
    expect((await run('diff --base main')).out).toMatch(/Tools in b.json \(new\)[^]*Tools in a.json \(deleted\)/);
  });

  test('that is deleted leaves its searches at fault', async () => {
    const searches = { catalog: 'tools.json', searches: [ARRIVE] };
    const { run } = changed({ 'tools.json': SOUND, 'tools.searches.json': searches }, { 'tools.json': undefined });
    expect(outline(await run(DIFF))).toMatchObject({ code: 1, new: ['invalid-search'] });
  });

  test.each(['.', 'new', 'new/tools.json'])('that is renamed is still the same, seen from %s', async (path) => {
    const { run } = changed(
      { 'old.json': FAULTY, 'other.json': [tool()] },
      { 'old.json': undefined, 'new/tools.json': [...FAULTY, RIVAL] },
    );
    const result = await run(`${DIFF} ${path}`);
    expect(outline(result)).toEqual(ADDED);
    expect(result.json().catalogs[0]).toMatchObject({ before: 'old.json', after: 'new/tools.json' });
  });

  test('in code that is renamed is still the same, but a copy is new', async () => {
    const server = typeScriptServer(TRACK, WEAK);
    const moved = { 'b/package.json': {}, 'b/server.ts': server };
    const { run, change } = changed(
      { 'a/package.json': {}, 'a/server.ts': server, 'a/label.ts': typeScriptServer(LABEL) },
      { ...moved, 'a/server.ts': undefined },
    );
    expect(outline(await run(`${DIFF} b`))).toMatchObject({ code: 1, added: ['track_parcel', 'weigh_box'] });
    change({ a: undefined });
    expect(outline(await run(`${DIFF} b`))).toEqual({ ...UNCHANGED, removed: ['print_label'] });
  });

  test('hands its findings on with a tool that moves, and with no other', async () => {
    const sound = { ...RIVAL, name: WEAK.name };
    const { run, change, commit } = changed(
      { 'a.json': [tool(), WEAK], 'b.json': [otherTool()] },
      { 'a.json': [tool()], 'b.json': [otherTool(), WEAK] },
    );
    expect(outline(await run(DIFF))).toEqual({ ...UNCHANGED, added: ['weigh_box'], removed: ['weigh_box'] });
    commit({ 'a.json': [sound] });
    change({ 'a.json': [WEAK], 'b.json': [otherTool(), sound] });
    expect(outline(await run(DIFF))).toMatchObject({ code: 1, new: ['weak-description'] });
  });
});

describe('what cannot be read', () => {
  const BROKEN_CODE = typeScriptServer(TRACK).replace('}, handle);', '');

  test.each([
    ['data with no sign of tools left', 'tools.json', SOUND, '[{"na'],
    ['code', 'server.ts', typeScriptServer(TRACK), BROKEN_CODE],
  ])('is left out on either side, while the rest is compared: %s', async (_kind, file, sound, broken) => {
    const { run, commit, change } = changed(
      { [file]: sound, 'other.json': SOUND },
      { [file]: broken, 'other.json': [...SOUND, RIVAL] },
    );
    const result = await run(DIFF);
    expect(outline(result)).toEqual({ ...ADDED, code: 2 });
    expect(result.json().unread).toMatchObject([{ side: 'after' }]);
    commit();
    change({ [file]: sound });
    expect(outline(await run(DIFF))).toEqual({ ...UNCHANGED, code: 2 });
    expect(await run('diff --base main')).toMatchObject({
      out: expect.stringContaining('Only the base is at fault'),
      err: expect.stringContaining(' at main: '),
    });
  });

  test('includes a file that the clone lacks', async () => {
    const { git, path, run } = changed({ 'tools.json': SOUND, 'z.json': FAULTY }, { 'z.json': [...FAULTY, RIVAL] });
    rmSync(path(`.git/objects/${git('rev-parse', 'main:tools.json').trim().replace(/^../, '$&/')}`));
    const result = await run(DIFF);
    expect(outline(result)).toEqual({ ...ADDED, code: 2 });
    expect(result.err).toContain('tools.json at main: This clone lacks');
  });

  test('includes a catalog past the limit, but no other large file', async () => {
    const padding = ' '.repeat(51 * 1024 * 1024);
    const { run } = changed(
      { 'data.json': `[${padding}]`, 'large.json': padding + JSON.stringify(SOUND) },
      { 'large.json': undefined },
    );
    expect((await run(DIFF)).json().unread).toMatchObject([
      { side: 'before', file: 'large.json', reason: expect.stringContaining('limit') },
    ]);
  });
});

describe('links', () => {
  test('to files and folders lead to what the base held', async () => {
    const { path, commit, change, run } = repository({ 'store/tools.txt': SOUND });
    symlinkSync('store', path('shelf'));
    symlinkSync('shelf/tools.txt', path('tools.json'));
    commit();
    change({ 'store/tools.txt': [...SOUND, RIVAL] });
    expect(outline(await run(DIFF))).toEqual(ADDED);
  });

  test('into the repository do not make it its own base', async () => {
    const { root } = changed({ 'tools.json': SOUND }, { 'tools.json': [...SOUND, RIVAL] });
    const { path, run } = project();
    symlinkSync(root, path('link'));
    expect(outline(await run(`${DIFF} link/tools.json`))).toEqual(ADDED);
  });

  test.each(['tools.json', 'nowhere.json'])('that lead to %s, and so to no file, are no pass', async (target) => {
    const { path, commit, change, run } = repository({});
    symlinkSync(target, path('tools.json'));
    commit();
    change({ 'other.json': SOUND });
    rmSync(path('tools.json'));
    expect(await run(DIFF)).toMatchObject(refusal('tools.json at main: It leads to no file'));
  });

  test('to a submodule lead to the commit that the base had', async () => {
    const inner = repository({ 'tools.json': FAULTY });
    const { git, commit, change, run } = repository({});
    git('-c', 'protocol.file.allow=always', 'submodule', 'add', inner.root, 'inner');
    commit();
    change({ 'inner/tools.json': [...FAULTY, RIVAL] });
    expect(outline(await run(DIFF))).toEqual(ADDED);
    git('update-index', '--cacheinfo', `160000,${'1'.repeat(40)},inner`);
    git('commit', '--message', 'Change');
    expect(await run(DIFF)).toMatchObject(refusal('inner at main: Git cannot read its commit'));
  });
});

describe('the base', () => {
  function diverged() {
    const folder = repository({ 'a.json': FAULTY, 'b.json': SOUND });
    folder.git('branch', 'work');
    folder.commit({ 'a.json': SOUND });
    folder.git('switch', 'work');
    folder.commit({ 'b.json': [...SOUND, RIVAL] });
    return folder;
  }

  test('is where the branch left it, also during a merge', async () => {
    const { git, run } = diverged();
    expect(outline(await run(DIFF))).toEqual(ADDED);
    expect((await run('diff --base main')).out).toMatch(/with main at \w{7}, where this branch left it/);
    git('merge', '--no-commit', 'main');
    expect(outline(await run(DIFF))).toEqual(ADDED);
  });

  test('is only ever a name', async () => {
    const { git, path, run } = diverged();
    for (const ref of ['--output=made', '--all', '^main', '$(touch made)'])
      expect(await run(['diff', `--base=${ref}`])).toMatchObject(refusal('Git knows no commit'));
    expect(existsSync(path('made'))).toBe(false);
    git('update-ref', 'refs/heads/-odd', 'main');
    expect(outline(await run('diff --base=-odd --format json'))).toEqual(ADDED);
  });

  test('comes with advice if a clone lacks it', async () => {
    const { git, root, run } = diverged();
    git('clone', '--depth', '1', '--no-single-branch', `file://${root}`, 'clone');
    const against = (ref) => run(`diff --base ${ref}`, inFolder('clone'));
    expect(await against('main')).toMatchObject(refusal('Did you mean "origin/main"?'));
    expect(await against('origin/main')).toMatchObject(
      refusal('no commit in common with this branch. This clone is shallow'),
    );
    expect(await against('origin/next')).toMatchObject(refusal('fetch that branch. This clone is shallow'));
  });

  test('must share some history', async () => {
    const { git, commit, run } = repository({ 'tools.json': SOUND });
    git('checkout', '--orphan', 'other');
    commit({ 'more.json': SOUND });
    expect(await run(DIFF)).toMatchObject(refusal('Check it out into another folder'));
  });

  test('needs git, and a repository', async () => {
    const { run, root } = project({ 'tools.json': SOUND });
    expect(await run(DIFF)).toMatchObject(refusal('--base needs a git repository'));
    expect(await run(DIFF, { env: { PATH: root } })).toMatchObject(
      refusal('--base needs git, which could not be started'),
    );
  });
});
