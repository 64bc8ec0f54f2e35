import { build } from 'esbuild';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { modelJsonSchema } from './scripts/modelJsonSchema.mjs';
import { thirdPartyNotices } from './scripts/notices.mjs';

/** Mermaid is most of the code, so it ships once, in mermaid.js. Node loads that for an SVG export alone. */
const mermaidByRequire = {
  name: 'mermaid-by-require',
  setup: (bundler) =>
    bundler.onResolve({ filter: /\/mermaidSvg$/ }, () => ({ path: './mermaid.js', external: true })),
};

/** The tables of old encodings are a third of the rest, and would slow every start. */
const encodingsByRequire = {
  name: 'encodings-by-require',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^iconv-lite$/ }, ({ kind }) =>
      kind === 'entry-point' ? undefined : { path: './encodings.js', external: true },
    ),
};

/** A page runs it before its own script. */
const mermaidByGlobal = {
  name: 'mermaid-by-global',
  setup: (bundler) =>
    bundler.onLoad({ filter: /mermaidSvg\.ts$/ }, () => ({ contents: 'module.exports = mermaidSvg' })),
};

const bundles = [
  {
    platform: 'node',
    target: 'node20',
    external: ['vscode'],
    supported: { 'dynamic-import': false },
    plugins: [mermaidByRequire, encodingsByRequire],
    entryPoints: {
      extension: 'src/extension/main.ts',
      cli: 'src/cli/main.ts',
      worker: 'src/tasks/worker/main.ts',
      helper: 'src/tasks/threads/helper.ts',
      encodings: 'iconv-lite',
    },
  },
  {
    platform: 'browser',
    target: 'es2022',
    plugins: [mermaidByGlobal],
    entryPoints: { webview: 'src/webview/main.tsx', report: 'src/webview/report.tsx' },
  },
  {
    platform: 'browser',
    target: 'es2022',
    globalName: 'mermaidSvg',
    footer: { js: "if (typeof module === 'object') module.exports = mermaidSvg;" },
    entryPoints: { mermaid: 'src/present/picture/mermaidSvg.ts' },
  },
];

const results = await Promise.all(
  bundles.map((options) =>
    build({
      ...options,
      outdir: 'dist',
      bundle: true,
      // Node's bundles keep their names, so that stack traces and profiles can be read.
      minifyIdentifiers: options.platform === 'browser',
      minifySyntax: true,
      minifyWhitespace: true,
      legalComments: 'none',
      metafile: true,
      write: false,
    }),
  ),
);
const bundledFiles = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
const outputs = new Map([
  ...results.flatMap(({ outputFiles }) => outputFiles.map((file) => [path.basename(file.path), file.text])),
  ['THIRD_PARTY_NOTICES.txt', thirdPartyNotices(bundledFiles)],
  ['model.schema.json', JSON.stringify(await modelJsonSchema(), null, 2)],
]);

// Files that are up to date are left alone, since one test builds while others run them.
mkdirSync('dist', { recursive: true });
for (const name of readdirSync('dist')) {
  if (!outputs.has(name)) rmSync(path.join('dist', name), { recursive: true });
}
for (const [name, text] of outputs) {
  const file = path.join('dist', name);
  if (!existsSync(file) || readFileSync(file, 'utf8') !== text) writeFileSync(file, text);
}
