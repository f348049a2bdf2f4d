// Bundles the extension, the panel, the server and the command line into dist/.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { build, type BuildOptions, type Plugin } from 'esbuild';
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

/** Importing one of Node's modules as an ES module loads all its lazy parts, a tenth of a small command's time. */
const REQUIRE_BUILT_INS: Plugin = {
  name: 'require-built-ins',
  setup(bundler) {
    const namespace = 'built-in';
    bundler.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace }, ({ path }) => ({ contents: `module.exports = require('${path}')` }));
  },
};

const NODE_MODULE = {
  ...COMMON,
  platform: 'node',
  format: 'esm',
  plugins: [REQUIRE_BUILT_INS],
  outExtension: { '.js': '.mjs' },
  // Bundled CommonJS packages ask for Node's own modules by `require`.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
} satisfies BuildOptions;

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
const results = await Promise.all([
  // In chunks, so that a command loads only its own code.
  build({ ...NODE_MODULE, entryPoints: { toolwright: 'client/src/cli/main.ts' }, outdir: 'dist/cli', splitting: true }),
  build({ ...NODE_MODULE, entryPoints: { server: 'server/src/lsp/main.ts' }, outdir: 'dist' }),
  build({
    ...COMMON,
    entryPoints: ['client/src/editor/extension.ts'],
    outfile: 'dist/extension.cjs',
    platform: 'node',
    format: 'cjs',
    external: ['vscode'],
  }),
  build({
    ...COMMON,
    entryPoints: { panel: 'client/src/panel/main.tsx' },
    outdir: 'dist',
    platform: 'browser',
    format: 'iife',
  }),
]);

writeFileSync('dist/character-names.json', JSON.stringify(characterNames()));
writeFileSync(
  'dist/THIRD-PARTY-NOTICES.txt',
  notices([...results.flatMap(({ metafile }) => Object.keys(metafile.inputs)), 'node_modules/unicode-name/']),
);
