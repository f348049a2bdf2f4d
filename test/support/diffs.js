import { BM25, DEFERRED, otherTool, tool } from '../../server/src/rules/samples.ts';

export const SOUND = [BM25, otherTool(), tool(DEFERRED)];
export const WEAK = tool({ name: 'weigh_box', description: 'TODO' });
/** It comes before `track_parcel` in a search for "arrive". */
export const RIVAL = tool({
  name: 'arrive',
  description: 'Vans arrive, and this lists when they arrive at the depot.',
});
export const ARRIVE = { query: 'arrive', limit: 1, expect: ['track_parcel'] };

export const UNCHANGED = { code: 0, added: [], removed: [], changed: [], new: [], fixed: [], broken: [], mended: [] };

/** The result of `diff --format json`, in the shape of `UNCHANGED`. */
export function outline({ code, out, err }) {
  if (out === '') return { code, err };
  const { added, removed, changed, findings, searches } = JSON.parse(out);
  const rules = (all) => all.map(({ rule }) => rule);
  const texts = (all) => all.map(({ search }) => search.text);
  return {
    code,
    added,
    removed,
    changed: changed.map(({ name, pointers }) => [name, ...pointers].join(' ')),
    new: rules(findings.new),
    fixed: rules(findings.fixed),
    broken: texts(searches.broken),
    mended: texts(searches.mended),
  };
}
