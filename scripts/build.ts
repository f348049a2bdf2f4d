// Bundles the extension, the panel, the server and the command line into dist/.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, parse, resolve } from 'node:path';
import { build, type BuildOptions, type BuildResult, type Plugin } from 'esbuild';
import { characterNames } from './character-names.ts';
import { notices } from './notices.ts';

const isForDebugging = process.argv.includes('--sourcemap');

const COMMON = {
  bundle: true,
  minify: !isForDebugging,
  metafile: true,
  sourcemap: isForDebugging,
  target: 'es2023',
  // The CommonJS build of jsonc-parser loads its parts in a way that cannot be bundled.
  mainFields: ['module', 'main'],
  legalComments: 'none',
  logLevel: 'warning',
} satisfies BuildOptions;

/** By source, the name in dist/ of each bundle for Node. Building one can add more. */
const bundles = new Map([
  [resolve('client/src/cli/main.ts'), 'toolwright'],
  [resolve('client/src/editor/extension.ts'), 'extension'],
  [resolve('server/src/lsp/main.ts'), 'server'],
]);

/**
 * What our code loads with `import()` becomes a bundle of its own, so that a start parses only what it runs. Such a
 * module has its own copy of whatever it imports. esbuild can share chunks only between ES modules, and Node takes a
 * sixth of a small command's time to load those.
 */
const SPLIT_AT_DYNAMIC_IMPORTS: Plugin = {
  name: 'split-at-dynamic-imports',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ path, kind, importer, resolveDir }) => {
      if (kind !== 'dynamic-import' || importer.includes('node_modules')) return undefined;
      const source = path.startsWith('.') ? resolve(resolveDir, path) : path;
      const { dir, name } = parse(source);
      if (!bundles.has(source)) bundles.set(source, `${basename(dir) || 'package'}-${name}`);
      return { path: `./${bundles.get(source)}.cjs`, external: true };
    });
  },
};

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
const results: BuildResult<typeof COMMON>[] = [
  await build({
    ...COMMON,
    entryPoints: { panel: 'client/src/panel/main.tsx' },
    outdir: 'dist',
    platform: 'browser',
    format: 'iife',
  }),
];
for (const [source, name] of bundles) {
  results.push(
    await build({
      ...COMMON,
      entryPoints: [source],
      outfile: `dist/${name}.cjs`,
      platform: 'node',
      format: 'cjs',
      external: ['vscode'],
      plugins: [SPLIT_AT_DYNAMIC_IMPORTS],
      // V8 builds the Unicode tables of a regex literal while parsing, even if it never runs.
      supported: { 'dynamic-import': false, 'regexp-unicode-property-escapes': false },
      define: { 'import.meta.url': '__filename' },
    }),
  );
}

writeFileSync('dist/character-names.json', JSON.stringify(characterNames()));
writeFileSync(
  'dist/THIRD-PARTY-NOTICES.txt',
  notices([...results.flatMap(({ metafile }) => Object.keys(metafile.inputs)), 'node_modules/unicode-name/']),
);
