import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { toText } from './documents.js';
import { cleanEnvironment } from './environment.js';

export const CLI = resolve('dist/toolwright.cjs');
export const example = (name) => readFileSync(join('examples', name), 'utf8');

const NOBODY = 65534;

/** Root may read and write anything, so a test of permissions runs as another user, who must reach the command. */
function copyForAnyUser(root) {
  const folder = join(root, 'node_modules', 'toolwright');
  cpSync(dirname(CLI), folder, { recursive: true });
  chownSync(root, NOBODY, NOBODY);
  return join(folder, basename(CLI));
}

/** A folder that lasts for one test, in which the built command line runs. */
export function project(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'toolwright-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (name) => join(root, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), Buffer.isBuffer(content) ? content : toText(content));
  };
  for (const [name, content] of Object.entries(files)) write(name, content);

  /** `shell` is a script in which `"$@"` is the command. */
  const start = (args, { env, input = '', nodeFlags = [], shell, unprivileged } = {}) => {
    const user = unprivileged && process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
    const words = [process.execPath, ...nodeFlags, user ? copyForAnyUser(root) : CLI, ...args];
    const [command, ...rest] = shell ? ['sh', '-c', shell, 'sh', ...words] : words;
    const child = spawn(command, rest, {
      ...user,
      cwd: root,
      env: cleanEnvironment({ HOME: root, ...env }),
      timeout: 50_000,
    });
    child.stdin.end(input);
    return child;
  };
  const finish = async (child) => {
    const [out, err, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    return { code, out, err, json: () => JSON.parse(out) };
  };
  return {
    root,
    path,
    write,
    start,
    finish,
    read: (name) => readFileSync(path(name), 'utf8'),
    /** A string is split at its spaces. */
    run: (args, options) => finish(start(typeof args === 'string' ? args.split(' ') : args, options)),
  };
}
