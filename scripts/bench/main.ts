// npm run bench -- [--only targets|code|hard] [--case TEXT] [FILE…]
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { generateTools, pretty, readTools, withSearch } from './catalog.ts';
import { measureCode } from './code.ts';
import { measureHardCases } from './hard-cases.ts';
import { measureTargets } from './targets.ts';

const SIZE = 10_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, case: { type: 'string' } },
});
const given = positionals.length > 0 ? readTools(positionals) : generateTools(SIZE);
// A smaller catalog is repeated under new names.
const tools = Array.from({ length: SIZE }, (_, index) =>
  index < given.length ? given[index]! : { ...given[index % given.length], name: `tool_${index}` },
);
const folder = mkdtempSync(join(tmpdir(), 'toolwright-bench-'));

console.log(
  `${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}; ${(pretty(withSearch(tools)).length / 1e6).toFixed(1)} MB at 10,000 tools`,
);
try {
  const runs = (part: string): boolean => (values.only ?? part) === part;
  if (runs('targets')) await measureTargets(tools, folder);
  if (runs('code')) await measureCode(tools, folder);
  if (runs('hard')) await measureHardCases(tools, folder, values.case);
} finally {
  rmSync(folder, { recursive: true });
}
