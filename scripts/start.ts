// Opens the examples with the extension, or without VS Code shows them in the terminal.
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';

// A shell finds `code.cmd` on Windows.
const code = (args: string): boolean => spawnSync(`code ${args}`, { shell: true, stdio: 'ignore' }).status === 0;

function show(...args: string[]): void {
  console.log(`\n$ toolwright ${args.map((arg) => (arg.includes(' ') ? `"${arg}"` : arg)).join(' ')}\n`);
  spawnSync(process.execPath, ['dist/toolwright.cjs', ...args], { stdio: 'inherit' });
}

if (
  !code('--version') ||
  !code(`--new-window --extensionDevelopmentPath="${resolve('.')}" examples examples/parcel-server/server.ts`)
) {
  show('check', 'examples/parcel-server', 'examples/faulty.json');
  show('search', 'examples/tools.json', '--query', 'raise a purchase order', '--limit', '3');
  console.log('\nNo "code" command could open VS Code. To use the extension, run "npm run package", then in VS Code');
  console.log('run "Extensions: Install from VSIX…" and choose toolwright.vsix.');
}
