import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { cleanEnvironment } from './environment.js';
import { project } from './project.js';

const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];

/** A project whose files are committed on `main`. */
export function repository(files) {
  const folder = project(files);
  const git = (...args) =>
    execFileSync('git', [...IDENTITY, ...args], {
      cwd: folder.root,
      env: cleanEnvironment({ HOME: folder.root, GIT_CONFIG_NOSYSTEM: '1' }),
      encoding: 'utf8',
      stdio: 'pipe',
    });
  /** `undefined` deletes a file or a folder. */
  const change = (changes) => {
    for (const [name, content] of Object.entries(changes)) {
      if (content === undefined) rmSync(folder.path(name), { recursive: true });
      else folder.write(name, content);
    }
  };
  const commit = (changes = {}) => {
    change(changes);
    git('add', '--all');
    git('commit', '--allow-empty', '--message', 'Change');
  };
  git('init', '--initial-branch', 'main');
  commit();
  return { ...folder, git, change, commit };
}
