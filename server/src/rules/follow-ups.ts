import type { FollowUp } from '../shared/protocol.ts';
import type { Search } from '../shared/search.ts';

export const SET_UP_SEARCH: FollowUp = { title: 'Set up tool search…', command: 'toolwright.setUpSearch' };

export const RUN_PROGRAMS: FollowUp = { title: 'Run it to list its tools', command: 'toolwright.runPrograms' };

export function explainInPanel(search: Search, name: string): FollowUp {
  return { title: 'Explain in the search panel', command: 'toolwright.explain', search, name };
}
