import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** The folders of `src` that the faces share. Each may import those before it. */
const core = ['base', 'table', 'model', 'learn', 'assess', 'explain', 'present', 'formats', 'tasks'];

/** Every folder of `src`, and which others it may import. */
const layers = {
  ...Object.fromEntries(core.map((name, place) => [name, core.slice(0, place)])),
  debug: core,
  cli: core,
  extension: [...core, 'debug'],
  webview: core.slice(0, core.indexOf('formats')),
};

/** Packages that only some folders may import. */
const packages = {
  '^vscode$': ['extension'],
  '^papaparse$': ['formats'],
  '^node:': ['formats', 'tasks', 'debug', 'extension', 'cli'],
};

function importRules(layer) {
  const otherLayers = Object.keys(layers).filter((name) => name !== layer && !layers[layer].includes(name));
  const patterns = [
    { regex: `^(\\.\\./)+(${otherLayers.join('|')})/`, message: `src/${layer} may not import that folder.` },
    ...Object.entries(packages)
      .filter(([, owners]) => !owners.includes(layer))
      .map(([regex, owners]) => ({ regex, message: `Only ${owners.join(', ')} may import this.` })),
  ];
  return { files: [`src/${layer}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  { ignores: ['dist', '.vscode-test', 'test-results', '.samples'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
      eqeqeq: 'error',
    },
  },
  Object.keys(layers).map(importRules),
  {
    // The extension host gives the vscode module only to CommonJS.
    files: ['test/**/*.cjs'],
    languageOptions: { globals: globals.mocha },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
);
