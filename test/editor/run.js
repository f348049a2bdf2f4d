// npm run test:editor [-- --code-server]
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { runTests } from '@vscode/test-electron';
import Mocha from 'mocha';
import { isWithheld } from '../../client/src/processes/environment.ts';
import { MADE_UP_KEY, startMessagesApi } from '../support/messages-api.js';
import { variablesFor } from '../support/providers.js';
import { startCodeServer, writeJson } from './code-server.js';
import { BUDGET_JOURNEYS } from './budget-journeys.js';
import { CODE_JOURNEYS } from './code-journeys.js';
import { COVERAGE_JOURNEYS } from './coverage-journeys.js';
import { API_ERROR_JOURNEYS } from './api-error-journeys.js';
import { DRAFT_JOURNEYS } from './draft-journeys.js';
import { TUNING_JOURNEYS } from './tuning-journeys.js';
import { HISTORY_JOURNEYS } from './history-journeys.js';
import { IMPORT_JOURNEYS } from './import-journeys.js';
import { JOURNEYS } from './journeys.js';
import { LIVE_JOURNEYS } from './live-journeys.js';
import { PROGRAM_JOURNEYS } from './program-journeys.js';
import { PROVIDER_JOURNEYS } from './provider-journeys.js';
import { SERVER_JOURNEYS } from './server-journeys.js';
import { SOURCE_JOURNEYS } from './source-journeys.js';
import { workbench } from './workbench.js';

const { values } = parseArgs({ options: { 'code-server': { type: 'boolean' }, grep: { type: 'string' } } });
for (const name of Object.keys(process.env)) if (isWithheld(name)) delete process.env[name];

const home = mkdtempSync(join(tmpdir(), 'toolwright-editor-'));
const env = { SUITE_REPORT: join(home, 'report.txt') };
const extensionTestsPath = resolve('test/editor/suite.cjs');

function newProject() {
  const folder = mkdtempSync(join(home, 'project-'));
  cpSync('examples', folder, { recursive: true });
  return folder;
}

function onDesktop() {
  const launchArgs = [
    newProject(),
    '--disable-extensions',
    '--disable-workspace-trust',
    '--user-data-dir',
    join(home, 'data'),
  ];
  return runTests({ extensionDevelopmentPath: resolve('.'), extensionTestsPath, launchArgs, extensionTestsEnv: env });
}

/** An empty extension is the one under development, so that the installed .vsix is what the suite meets. */
async function runHostSuite(editor) {
  writeJson(join(home, 'runner/package.json'), {
    name: 'runner',
    publisher: 'test',
    version: '0.0.0',
    engines: { vscode: '*' },
    main: extensionTestsPath,
  });
  let finish;
  const finished = new Promise((done) => (finish = done));
  const payload = { extensionDevelopmentPath: join(home, 'runner'), extensionTestsPath };
  const page = await editor.open(newProject(), {
    payload,
    prepare: (blank) => blank.exposeFunction('codeAutomationExit', finish),
  });
  const code = await Promise.race([finished, sleep(600_000, 1, { ref: false })]);
  await page.close();
  return code;
}

function runJourneys(editor, api) {
  const mocha = new Mocha({ timeout: 300_000, grep: values.grep });
  for (const [title, journey] of Object.entries({
    ...JOURNEYS,
    ...LIVE_JOURNEYS,
    ...PROVIDER_JOURNEYS,
    ...IMPORT_JOURNEYS,
    ...SERVER_JOURNEYS,
    ...SOURCE_JOURNEYS,
    ...CODE_JOURNEYS,
    ...PROGRAM_JOURNEYS,
    ...DRAFT_JOURNEYS,
    ...BUDGET_JOURNEYS,
    ...TUNING_JOURNEYS,
    ...API_ERROR_JOURNEYS,
    ...HISTORY_JOURNEYS,
    ...COVERAGE_JOURNEYS,
  })) {
    const take = async () => {
      const folder = newProject();
      const page = await editor.open(folder);
      try {
        await journey({ ui: workbench(page), api, folder, editor });
      } catch (error) {
        await page.screenshot({ path: '.cache/failed-journey.png' });
        throw error;
      } finally {
        await page.close();
        editor.setMachineSettings();
      }
    };
    mocha.suite.addTest(new Mocha.Test(title, take));
  }
  return new Promise((done) => mocha.run(done));
}

async function inCodeServer() {
  const api = await startMessagesApi();
  const editor = await startCodeServer(home, {
    settings: { 'workbench.colorTheme': process.env.THEME },
    machineSettings: { 'toolwright.baseUrl': api.url },
    env: { ...env, ...variablesFor('bedrock-messages', api.url), ...variablesFor('vertex', api.url) },
  });
  try {
    return (values.grep ? 0 : await runHostSuite(editor)) + (await runJourneys(editor, { ...api, key: MADE_UP_KEY }));
  } finally {
    await editor.stop();
    api.close();
  }
}

try {
  process.exitCode = (await (values['code-server'] ? inCodeServer() : onDesktop())) === 0 ? 0 : 1;
} finally {
  if (existsSync(env.SUITE_REPORT)) console.log(`In the extension host:\n${readFileSync(env.SUITE_REPORT, 'utf8')}`);
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
