import type { CodeFormat } from '../source.ts';

const MARK =
  /input_?[sS]chema|@[\w.]{0,60}tool\b|(?:\b|_)tool\(|Tool(?:Param|Base|Handler)?(?:\)|\(|\.from_function)|\b(?:tools|TOOLS)['"]? ?(?:=|: ?\[)|['"]parameters['"]: \{/;

export const PYTHON_FORMAT: CodeFormat = {
  name: 'Python',
  extensions: ['py'],
  languages: ['python'],
  mark: MARK,
  load: async () => (await import('./python.ts')).loadPython(MARK),
};
