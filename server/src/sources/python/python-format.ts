import type { CodeFormat } from '../source.ts';

const MARK =
  /input_?[sS]chema|@[\w.]{0,60}tool\b|(?:\b|_)tool\(|Tool(?:Param|Base|Handler|Definition|Spec)?(?:\)|\(|\.from_)|\(\w{0,40}Tool,|class \w{1,60}\([^)]{0,200}Tool\b|(?:mcp|server)\.(?:mount|import_server)\(|\b(?:tools|TOOLS)['"]? ?(?:=|: ?\[)|\bparameters(?:['"]:|(?:: \w{1,9})? =) \{/;

export const PYTHON_FORMAT: CodeFormat = {
  name: 'Python',
  extensions: ['py'],
  languages: ['python'],
  mark: MARK,
  load: async () => (await import('./python.ts')).loadPython(MARK),
};
