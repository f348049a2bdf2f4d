import { spawn } from 'node:child_process';
import { environmentForChild } from './environment.ts';

/** Its input closes without a line only when this process is gone. The program's own input has then closed too. */
const SCRIPT = 'read -r line || { sleep 1; kill -s TERM -- "-$0" && sleep 1 && kill -s KILL -- "-$0"; }';

/** A process that is killed outright cannot end its children, so a shell stands by. The result calls it off. */
export function endGroupIfOrphaned(group: number): () => void {
  const watchdog = spawn('/bin/sh', ['-c', SCRIPT, String(group)], {
    env: environmentForChild(),
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // Without a shell, the program is still ended in every ordinary way.
  watchdog.on('error', () => {}).unref();
  watchdog.stdin.on('error', () => {});
  return () => void watchdog.stdin.end('\n');
}
