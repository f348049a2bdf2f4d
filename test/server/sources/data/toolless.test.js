import { describe, expect, test } from 'vitest';
import { afterCustomSearch, tool } from '../../../../server/src/rules/samples.ts';
import { YAML_FORMAT } from '../../../../server/src/sources/yaml/yaml-format.ts';
import { openFolder } from '../../../../server/src/workspace/folders.ts';
import { Document } from '../../../../server/src/workspace/document.ts';
import { listed, open, replace, toText } from '../../../support/documents.js';

const { tools: _tools, ...toolless } = afterCustomSearch([{ type: 'tool_reference', tool_name: 'track_parcel' }]);
const FAULT = 'unresolved-tool-reference at /messages/2/content/0/content/0/tool_name';
const question = [{ role: 'user', content: 'Where is my parcel?' }];
const conversed = [
  { role: 'assistant', content: [{ toolUse: { toolUseId: 'a', name: 'track_parcel', input: {} } }] },
  { role: 'user', content: [{ toolResult: { toolUseId: 'a', content: [] } }] },
];

describe('a request without tools', () => {
  test('is checked in JSON, in YAML and in a batch', () => {
    expect(listed(toolless)).toEqual([FAULT]);
    const yaml = YAML_FORMAT.write([toolless]);
    expect(listed(yaml, ['error'], { fileName: 'request.yaml' })).toEqual([FAULT.replace('/', '/0/')]);
    expect(listed({ requests: [{ custom_id: 'a', params: toolless }] })).toEqual([
      FAULT.replace('/', '/requests/0/params/'),
    ]);
  });

  test('has its output format checked', () => {
    const format = { type: 'json_schema', schema: { type: 'object' } };
    expect(listed({ ...toolless, messages: question, output_config: { format } })).toEqual([
      'strict-open-object at /output_config/format/schema',
    ]);
  });

  test.each([
    ['a forced call', { ...toolless, messages: question, tool_choice: { type: 'any' } }],
    ['a version in place of the model', { ...toolless, model: undefined, anthropic_version: 'vertex-2023-10-16' }],
    ['tool blocks in Converse', { modelId: 'm', messages: conversed }],
    ['an empty list in Converse', { messages: [], toolConfig: { tools: [] } }],
    ['a choice alone in Converse', { messages: [], toolConfig: { toolChoice: { any: {} } } }],
  ])('is read if it has %s', (_case, content) => {
    const { catalogs } = open(content);
    expect(catalogs).toHaveLength(1);
    expect(catalogs[0].request ?? catalogs[0].converseRequest).toBeDefined();
  });

  test.each([
    ['a request that has nothing to do with tools', { ...toolless, messages: question, tool_choice: { type: 'auto' } }],
    ['a chat log', { model: toolless.model, messages: toolless.messages }],
    ['a log of a call', { ...toolless, usage: { input_tokens: 9 } }],
    ["another vendor's request", { ...toolless, model: 'kimi-k2' }],
    ["OpenAI's format", { ...toolless, messages: [{ role: 'tool', tool_call_id: 'a' }], tool_choice: 'required' }],
    ['a Converse log', { messages: conversed }],
    ['a Converse template', { modelId: 'm', messages: conversed, toolConfig: '{{tools}}' }],
  ])('is not read in %s', (_case, content) => {
    expect(open(content).role).toBe('other');
  });

  test('is a case for the list that stands beside it', () => {
    const content = { catalog: [tool()], cases: [toolless] };
    expect(listed(content)).toEqual([]);
    expect(open(content).catalog.entries).toHaveLength(1);
  });

  test('is read once its first tool block is typed', () => {
    const document = open({ ...toolless, messages: [] });
    expect(document.role).toBe('other');
    const at = document.buffer.text.indexOf('[]');
    replace(document, at, at + 2, JSON.stringify(toolless.messages));
    expect(document.role).toBe('catalog');
  });

  test("does not compete with a folder's catalog", async () => {
    const catalog = open([tool()]);
    const { workspace, path } = catalog;
    workspace.open(new Document(workspace, path.replace('tools.json', 'request.json'), toText(toolless)));
    expect((await openFolder(workspace, path.slice(0, -'/tools.json'.length))).path).toBe(path);
  });
});
