// Lets `npm start` and `npm test` run on a fresh clone. Plain JavaScript, since nothing is installed yet.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const installedAt = statSync('node_modules/.package-lock.json', { throwIfNoEntry: false })?.mtimeMs ?? 0;
if (installedAt < statSync('package-lock.json').mtimeMs)
  execSync('npm ci --ignore-scripts --include=dev', { stdio: 'inherit' });
