// Runs the packaged extension in code-server, which is VS Code in a browser, with a profile of its own.
import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';
import { cleanEnvironment } from '../support/environment.js';

const QUIET_PROFILE = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.tips.enabled': false,
  'chat.disableAIFeatures': true,
  'json.schemaDownload.enable': false,
  'files.autoSave': 'off',
  'git.enabled': false,
  'editor.minimap.enabled': false,
  'window.autoDetectHighContrast': false,
  'remote.autoForwardPorts': false,
};
const BROWSER_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export function writeJson(path, value) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(value, undefined, 2));
}

function findChromium() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)),
  );
  return process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
}

/** `CODE_SERVER_PREFIX` is a conda environment that holds code-server. */
export async function startCodeServer(home, { settings, machineSettings = {}, env, trustsAll = true }) {
  const prefix = process.env.CODE_SERVER_PREFIX;
  if (!prefix)
    throw new Error('Set CODE_SERVER_PREFIX to a conda environment with code-server; .ci/run shows how to make one.');
  const node = join(prefix, 'bin', 'node');
  const base = [
    join(prefix, 'share/code-server/out/node/entry.js'),
    '--config',
    join(home, 'config.yaml'),
    '--user-data-dir',
    join(home, 'data'),
    '--extensions-dir',
    join(home, 'extensions'),
  ];
  const options = { env: cleanEnvironment({ HOME: home, EXTENSIONS_GALLERY: '{}', ...env }) };
  const setSettings = (values) => writeJson(join(home, 'data/User/settings.json'), { ...QUIET_PROFILE, ...values });
  setSettings(settings);
  const setMachineSettings = (values) =>
    writeJson(join(home, 'data/Machine/settings.json'), { ...machineSettings, ...values });
  setMachineSettings();
  execFileSync(node, [...base, '--install-extension', resolve('toolwright.vsix')], options);

  const flags = [
    '--bind-addr',
    '127.0.0.1:0',
    '--auth',
    'none',
    '--disable-telemetry',
    '--disable-update-check',
    '--disable-getting-started-override',
    '--disable-proxy',
  ];
  const server = spawn(node, [...base, ...flags, ...(trustsAll ? ['--disable-workspace-trust'] : [])], {
    ...options,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const kill = () => server.exitCode === null && !server.signalCode && process.kill(-Number(server.pid), 'SIGKILL');
  process.once('exit', kill);
  const host = await new Promise((found, failed) => {
    createInterface(server.stdout).on(
      'line',
      (line) => /listening on http:\/\/([\d.:]+)/.test(line) && found(/http:\/\/([\d.:]+)/.exec(line)[1]),
    );
    server.once('exit', () => failed(new Error('code-server ended before it listened.')));
  });
  const browser = await chromium.launch({ executablePath: findChromium(), args: BROWSER_FLAGS, env: options.env });

  return {
    setSettings,
    /** On top of those that the editor was started with. */
    setMachineSettings,
    /** `payload` maps the workbench's start options to paths. `prepare` runs before the page loads. */
    async open(folder, { payload = {}, prepare, viewport = { width: 1360, height: 820 } } = {}) {
      const page = await browser.newPage({ viewport });
      await prepare?.(page);
      const pairs = Object.entries(payload).map(([key, path]) => [key, `vscode-remote://${host}${path}`]);
      const query = new URLSearchParams({
        [folder.endsWith('.code-workspace') ? 'workspace' : 'folder']: folder,
        payload: JSON.stringify(pairs),
      });
      await page.goto(`http://${host}/?${query.toString()}`);
      return page;
    },
    async stop() {
      await browser.close();
      process.off('exit', kill);
      kill();
    },
  };
}
