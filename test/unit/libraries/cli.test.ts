import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { fixture } from './fixtures';

const CLI = join(import.meta.dirname, '../../../dist/cli.js');

function dtree(command: string, id: string, ...flags: string[]) {
  const { path, csv } = fixture(id);
  const data = command === 'predict' || command === 'evaluate' ? ['-'] : [];
  return spawnSync(process.execPath, [CLI, command, path, ...data, ...flags], {
    input: csv,
    encoding: 'utf8',
  });
}

test('show says what a model is', () => {
  expect(JSON.parse(dtree('show', 'newest/lightgbm-classes.zlib.joblib', '--json').stdout)).toMatchObject({
    task: 'classification',
    classes: ['basic', 'gold', 'silver'],
    trees: 12,
    leaves: 96,
    columns: ['tenure', 'charge', 'ratio', 'support', 'usage'].map((name) => ({ name })),
  });
  expect(dtree('show', 'newest/pipeline-rare.zlib.joblib').stdout).toMatch(/─ contract is /);
  expect(dtree('show', 'newest/refused-pca.zlib.joblib')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('step "pca" is a PCA'),
  });
});

test("predict adds the contributions to each row's own class", () => {
  const id = 'newest/lightgbm-classes.zlib.joblib';
  const { classes, predictions, contributions } = fixture(id);
  const rows = JSON.parse(dtree('predict', id, '--json', '--with', 'contributions').stdout);
  const [header, ...lines] = Papa.parse<string[]>(
    dtree('predict', id, '--with', 'contributions').stdout,
  ).data;
  expect(header.slice(6, 10)).toEqual(['prediction', 'confidence', 'base', 'contribution of tenure']);
  expect(new Set(predictions.slice(0, contributions?.length)).size).toBeGreaterThan(1);
  contributions?.forEach((byClass, row) => {
    const theirs = byClass[classes.indexOf(String(predictions[row]))].map((amount) =>
      expect.closeTo(amount, 12),
    );
    expect([...Object.values(rows[row].contributions), rows[row].base]).toEqual(theirs);
    expect([...lines[row].slice(9), lines[row][8]].map(Number)).toEqual(theirs);
  });
});

test('a picture or rules are of one chosen tree, in the words of its file', () => {
  const rules = (...flags: string[]) =>
    dtree('export', 'newest/xgboost.booster.ubj', '--format', 'rules', ...flags);
  expect(rules()).toMatchObject({ status: 2, stderr: expect.stringContaining('--tree, from 1 to 4') });
  const [first, last] = ['1', '4'].map((tree) => rules('--tree', tree).stdout);
  expect(last).toMatch(/log-odds.*cover \d/);
  expect(last).not.toBe(first);
  expect(last).not.toContain('NaN');
});

test('evaluate scores every tree together', () => {
  const { csv, predictions } = fixture('newest/pipeline.zlib.joblib');
  const actual = Papa.parse<{ churn: string }>(csv.trim(), { header: true }).data.map(({ churn }) => churn);
  const right = actual.filter((label, row) => label === predictions[row]).length;
  const result = JSON.parse(dtree('evaluate', 'newest/pipeline.zlib.joblib', '--json').stdout);
  expect(result).toMatchObject({ target: 'churn', value: right / actual.filter(Boolean).length });
});
