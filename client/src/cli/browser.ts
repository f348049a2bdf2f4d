import { spawn } from 'node:child_process';
import type { OpenBrowser } from '../mcp/server.ts';
import { environmentForChild } from '../processes/environment.ts';
import { note } from './terminal.ts';

/** None is a shell, since the address comes from a server. The `open` package would hand it to PowerShell. */
const OPENERS: Partial<Record<NodeJS.Platform, [string, ...string[]]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

/** Gives nothing where nobody is there to sign in, so that a job fails at once. */
export function browserIfAttended(): OpenBrowser | undefined {
  return process.stderr.isTTY && !process.env.CI ? openBrowser : undefined;
}

function openBrowser(url: URL, serverName: string): void {
  note(`${serverName}: sign in through your browser. If none opens, go to ${url.href}`);
  const { BROWSER } = process.env;
  const [command, ...args] = BROWSER ? [BROWSER] : (OPENERS[process.platform] ?? ['xdg-open']);
  spawn(command, [...args, url.href], { env: environmentForChild(), detached: true, stdio: 'ignore' })
    // The user can still follow the printed address.
    .on('error', () => {})
    .unref();
}
