import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { root, vsix } from '../../scripts/shell.mjs';
import { testData } from './harness.mjs';

test('the .vsix is under 2 MB', () => {
  expect(statSync(vsix).size).toBeLessThan(2_000_000);
});

test('the notices cover what is bundled, and what Mermaid bundles', () => {
  const notices = readFileSync('dist/THIRD_PARTY_NOTICES.txt', 'utf8');
  expect(notices).toMatch(/^papaparse 5/m);
  expect(notices).toContain(readFileSync('node_modules/@mermaid-js/core/THIRD_PARTY_NOTICES', 'utf8').trim());
});

test('the packed tarball installs a working dtree', () => {
  const cwd = mkdtempSync(path.join(tmpdir(), 'dtree-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const run = (program, ...args) =>
    execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
  writeFileSync(path.join(cwd, 'package.json'), '{}');
  const tarball = run('npm', 'pack', root, '--silent').split('\n').at(-1);
  run('npm', 'install', '--offline', '--no-audit', `./${tarball}`);
  const dtree = path.join(cwd, 'node_modules/.bin/dtree');
  const trained = run(dtree, 'train', testData('textbook/heart.csv'), '--out', 'heart.dtree.json', '--json');
  expect(JSON.parse(trained).leaves).toBe(3);
  expect(run(dtree, 'export', 'heart.dtree.json', '--format', 'html')).toContain(
    'Decision tree for HeartDisease',
  );
});
