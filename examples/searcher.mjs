// A searcher for `toolwright test --with "node searcher.mjs"`. It ranks by shared runs of three letters, which is where
// yours would compare embeddings.
import { readFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';

const MIN_SIMILARITY = 0.5;

const { query, pattern, limit } = await json(process.stdin);
const tools = JSON.parse(readFileSync(process.env.TOOLWRIGHT_CATALOG, 'utf8')).filter((tool) => tool.input_schema);

const trigrams = (text) => new Set(Array.from(text.toLowerCase().matchAll(/(?=([a-z]{3}))/g), (match) => match[1]));

function similarity({ name, description }) {
  if (pattern !== undefined) return Number(new RegExp(pattern, 'i').test(name));
  const wanted = [...trigrams(query)];
  const offered = trigrams(`${name} ${description}`);
  return wanted.filter((trigram) => offered.has(trigram)).length / wanted.length;
}

const best = tools
  .map((tool) => ({ name: tool.name, score: similarity(tool) }))
  .filter(({ score }) => score >= MIN_SIMILARITY)
  .toSorted((a, b) => b.score - a.score)
  .slice(0, limit);
console.log(JSON.stringify(best.map(({ name }) => ({ type: 'tool_reference', tool_name: name }))));
