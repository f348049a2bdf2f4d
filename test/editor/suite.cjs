// Runs inside the extension host, on a desktop or in code-server.
const assert = require('node:assert/strict');
const { appendFileSync, readFileSync } = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');
const { format } = require('node:util');
const vscode = require('vscode');

const run = vscode.commands.executeCommand;
const uriOf = (name) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);
const codeOf = ({ code }) => code?.value ?? code;
const codesIn = ({ uri }) =>
  vscode.languages
    .getDiagnostics(uri)
    .filter(({ source }) => source === 'toolwright')
    .map(codeOf);

async function eventually(check) {
  for (const deadline = Date.now() + 40_000; ; await sleep(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

async function show(source) {
  const document = await vscode.workspace.openTextDocument(typeof source === 'string' ? uriOf(source) : source);
  await vscode.window.showTextDocument(document, { preview: false });
  return document;
}

function rangeOf(document, text) {
  const start = document.getText().indexOf(text);
  assert.ok(start >= 0, `${text} is not in the document`);
  return new vscode.Range(document.positionAt(start), document.positionAt(start + text.length));
}

async function replace(document, old, text) {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, rangeOf(document, old), text);
  await vscode.workspace.applyEdit(edit);
}

const apply = (document, at, title, kind) =>
  eventually(async () => {
    const actions = await run('vscode.executeCodeActionProvider', document.uri, rangeOf(document, at), kind, 20);
    const { edit, command } = actions.find((action) => action.title.startsWith(title));
    assert.ok(await vscode.workspace.applyEdit(edit));
    if (command) await run(command.command, ...command.arguments);
  });

const TESTS = {
  async 'shows the four main diagnostics, and a fix removes its own'() {
    const document = await show('faulty.json');
    const main = ['all-tools-deferred', 'deferred-cache-control', 'search-too-long', 'weak-description'];
    await eventually(() =>
      assert.deepEqual(
        main.filter((code) => !codesIn(document).includes(code)),
        [],
      ),
    );
    await apply(document, 'true', 'Load "tool_search_tool_bm25"');
    await eventually(() => assert.ok(!codesIn(document).includes('all-tools-deferred')));
  },

  async 'source.fixAll applies the safe fixes as one edit'() {
    const document = await show('faulty.json');
    const before = document.getText();
    await apply(document, '{', 'Apply all safe', 'source.fixAll');
    await eventually(() =>
      assert.deepEqual(
        codesIn(document).filter((code) => /deferred|schema/.test(code)),
        [],
      ),
    );
    await run('undo');
    await eventually(() => assert.equal(document.getText(), before));
  },

  async 'a quick fix silences a rule in toolwright.json, and saves it'() {
    const document = await show('faulty.json');
    await eventually(() => assert.ok(codesIn(document).includes('weak-description')));
    await apply(document, '"TODO"', 'Ignore weak-description');
    await eventually(() => assert.ok(!codesIn(document).includes('weak-description')));
    assert.deepEqual(JSON.parse(readFileSync(uriOf('toolwright.json').fsPath, 'utf8')).ignore, {
      'weak-description': ['billing_list_invoices'],
    });
  },

  async 'other JSON gets nothing until it becomes a catalog, and no syntax error has a twin'() {
    const document = await show({
      language: 'json',
      content: '[{ "name": "track.it", "name": "track.it", "schema": { "type": "object" } }, {"x" 1}]',
    });
    await eventually(() => assert.ok(vscode.languages.getDiagnostics(document.uri).length > 0));
    // Pulls that earlier edits set off must be over, or one of them would fetch the findings by chance.
    await sleep(2000);
    assert.deepEqual(codesIn(document), []);
    await replace(document, 'schema', 'input_schema');
    await eventually(() => assert.deepEqual(codesIn(document), ['invalid-name', 'weak-description']));
  },

  async 'a mistake in toolwright.json is reported once, and its keys are completed'() {
    const document = await show('toolwright.json');
    await replace(document, '"keepLoaded"', '"platform": "moon", "keepLoaded"');
    await eventually(() =>
      assert.deepEqual(vscode.languages.getDiagnostics(document.uri).map(codeOf), ['invalid-settings']),
    );
    await eventually(async () => {
      const { items } = await run(
        'vscode.executeCompletionItemProvider',
        document.uri,
        rangeOf(document, 'moon').start,
      );
      assert.ok(items.some(({ label }) => label === '"vertex"'));
    });
  },

  async "saved searches follow the catalog's unsaved text"() {
    const [searches, catalog] = [await show('tools.searches.json'), await show('tools.json')];
    await replace(catalog, 'to undo or revert a bad release', 'at once');
    await eventually(() => assert.deepEqual(codesIn(searches), ['unmet-expectation']));
  },

  async 'hover, completion, outline, code lens and rename work on a tool'() {
    const document = await show('tools.json');
    const { uri } = document;
    const { start } = rangeOf(document, 'erp_create_po');
    await eventually(async () =>
      assert.match(
        (await run('vscode.executeHoverProvider', uri, start)).map(({ contents }) => contents[0]?.value).join(),
        /About \d+ tokens/,
      ),
    );
    assert.ok(
      (await run('vscode.executeCompletionItemProvider', uri, rangeOf(document, 'input_schema').start)).items.some(
        ({ label }) => label === 'strict',
      ),
    );
    assert.ok((await run('vscode.executeDocumentSymbolProvider', uri)).some(({ name }) => name === 'erp_create_po'));

    const { command } = (await run('vscode.executeCodeLensProvider', uri)).find(
      (lens) => lens.command.title === 'Defer',
    );
    await run(command.command, ...command.arguments);
    assert.equal(JSON.parse(document.getText())[1].defer_loading, true);

    const edit = await run(
      'vscode.executeDocumentRenameProvider',
      uri,
      rangeOf(document, 'erp_create_po').start,
      'erp_raise_po',
    );
    assert.deepEqual(
      edit.entries().map(([{ path }]) => path.split('/').at(-1)),
      ['tools.json', 'tools.searches.json'],
    );
  },

  async '"Go to API Error" selects the cause'() {
    const document = await show('faulty.json');
    await run('toolwright.goToApiError', 'tools.1.custom.input_schema: JSON schema is invalid');
    assert.equal(document.getText(vscode.window.activeTextEditor.selection), '"int"');
  },
};

async function revertAll() {
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await run('workbench.action.revertAndCloseActiveEditor');
  }
}

exports.run = async () => {
  const { default: Mocha } = await import('mocha');
  // The extension host of code-server has no console that reaches the terminal.
  Mocha.reporters.Base.consoleLog = (...parts) => appendFileSync(process.env.SUITE_REPORT, `${format(...parts)}\n`);
  const mocha = new Mocha({ timeout: 90_000 });
  for (const [title, body] of Object.entries(TESTS))
    mocha.suite.addTest(new Mocha.Test(title, () => body().finally(revertAll)));
  const failures = await new Promise((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error(`${failures} failed`);
};
