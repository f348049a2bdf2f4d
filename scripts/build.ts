// Bundles the extension, the panel, the server and the command line into dist/.
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { notices } from './notices.ts';

const isForDebugging = process.argv.includes('--sourcemap');

const COMMON = {
  bundle: true,
  minify: !isForDebugging,
  metafile: true,
  sourcemap: isForDebugging,
  target: 'es2024',
  // The CommonJS build of jsonc-parser loads its parts in a way that cannot be bundled.
  mainFields: ['module', 'main'],
  legalComments: 'none',
  logLevel: 'warning',
} satisfies BuildOptions;

const FOR_NODE = {
  ...COMMON,
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  platform: 'node',
  format: 'cjs',
  // V8 builds the Unicode tables of a regex literal while parsing, even if it never runs.
  supported: { 'dynamic-import': false, 'regexp-unicode-property-escapes': false },
  define: { 'import.meta.url': '__filename' },
} satisfies BuildOptions;

/** Most starts need none of these, and parsing them would double the time of a small command. Each gets one file. */
const LARGE_LIBRARIES: Record<string, string> = {
  '@anthropic-ai/aws-sdk': 'library-aws',
  '@anthropic-ai/bedrock-sdk': 'library-bedrock',
  '@anthropic-ai/foundry-sdk': 'library-foundry',
  '@anthropic-ai/google-cloud-sdk': 'library-google-cloud',
  '@anthropic-ai/vertex-sdk': 'library-vertex',
  '@aws-sdk/credential-providers': 'library-aws-credentials',
  '@modelcontextprotocol/client': 'library-mcp',
  'google-auth-library': 'library-google-auth',
  'web-tree-sitter': 'library-tree-sitter',
};

/** The platforms' packages import the SDK by many paths. One file serves them all, so each error class exists once. */
const SDK_FILE = 'library-anthropic';
const sdkPaths = new Set<string>();

const GRAMMARS = 'node_modules/@vscode/tree-sitter-wasm/wasm';
const WASM_FILES = [
  'node_modules/web-tree-sitter/web-tree-sitter.wasm',
  ...['typescript', 'tsx', 'python'].map((name) => `${GRAMMARS}/tree-sitter-${name}.wasm`),
];

const USE_OTHER_FILES: Plugin = {
  name: 'use-other-files',
  setup(bundler) {
    bundler.onResolve({ filter: /^@anthropic-ai\/sdk($|\/)/ }, ({ path }) => {
      sdkPaths.add(path);
      return { path: `./${SDK_FILE}.cjs`, external: true };
    });
    bundler.onResolve({ filter: /^[^.]/ }, ({ path, kind }) =>
      Object.hasOwn(LARGE_LIBRARIES, path) && kind !== 'entry-point'
        ? { path: `./${LARGE_LIBRARIES[path]}.cjs`, external: true }
        : undefined,
    );
    bundler.onResolve({ filter: /^\.\/main\.ts$/ }, () => ({ path: './cli.cjs', external: true }));
    // `toolwright lsp` is the server's own program.
    bundler.onResolve({ filter: /\.\.\/server\/src\/lsp\/main\.ts$/ }, () => ({
      path: './server.cjs',
      external: true,
    }));
  },
};

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
for (const file of WASM_FILES) copyFileSync(file, `dist/${basename(file)}`);
const panel = await build({
  ...COMMON,
  entryPoints: { panel: 'client/src/panel/main.tsx' },
  outdir: 'dist',
  platform: 'browser',
  format: 'iife',
});
const programs = await build({
  ...FOR_NODE,
  entryPoints: {
    toolwright: 'client/src/cli/launch.ts',
    cli: 'client/src/cli/main.ts',
    extension: 'client/src/editor/extension.ts',
    server: 'server/src/lsp/main.ts',
  },
  external: ['vscode'],
  plugins: [USE_OTHER_FILES],
});
const libraries = await build({
  ...FOR_NODE,
  entryPoints: Object.entries(LARGE_LIBRARIES).map(([name, file]) => ({ in: name, out: file })),
  // Its ES module makes a `require` of its own, which does not survive bundling.
  alias: { 'web-tree-sitter': './node_modules/web-tree-sitter/web-tree-sitter.cjs' },
  plugins: [USE_OTHER_FILES],
});
const sdk = await build({
  ...FOR_NODE,
  entryNames: SDK_FILE,
  stdin: {
    contents: [...sdkPaths]
      .sort()
      .map((path) => `export * from '${path}';`)
      .join('\n'),
    resolveDir: '.',
  },
});
writeFileSync(
  'dist/THIRD-PARTY-NOTICES.txt',
  notices([
    ...WASM_FILES,
    ...[panel, programs, libraries, sdk].flatMap(({ metafile }) => Object.keys(metafile.inputs)),
  ]),
);
