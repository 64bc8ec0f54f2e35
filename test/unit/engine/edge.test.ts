import { expect, test } from 'vitest';
import { importance } from '../../../src/assess/score/importance';
import { toRules } from '../../../src/formats/rules';
import { serializeModel } from '../../../src/model/file/write';
import { questionOf } from '../../../src/present/conditions';
import { classColour } from '../../../src/present/palette';
import { toMermaid } from '../../../src/present/picture/mermaidText';
import { toSvg } from '../../../src/present/picture/svg';
import { evaluateFile } from '../../../src/tasks/evaluate';
import { exportTree } from '../../../src/tasks/export';
import { predictRows } from '../../../src/tasks/predictRows';
import { dataFile, trainAndReopen } from './files';
import { leavesOf, nodesOf, PLAIN } from './tables';

const open = (name, options = {}) =>
  trainAndReopen(dataFile(`edge/${name}.csv`), { ...PLAIN, target: 'y', ...options });
const predict = async (name, model) =>
  (await predictRows(dataFile(`edge/${name}.csv`), model, { lines: [[1, Infinity]] })).rows;

async function expectPureLeaves(name, count) {
  const opened = await open(name);
  expect(leavesOf(opened.model).map(({ impurity }) => impurity)).toEqual(Array(count).fill(0));
  expect((await evaluateFile(dataFile(`edge/${name}.csv`), opened.model)).evaluation.score.value).toBe(1);
  return opened;
}

async function textsOf(model) {
  const texts = (await toSvg(model)).text.replace(/<[^>]*>/g, '');
  return texts
    .replace(/&quot;/g, '"')
    .replace(/&gt;/g, '>')
    .replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(code));
}

test('tiny_gaps', async () => {
  const { model, root } = await expectPureLeaves('tiny_gaps', 2);
  expect(root.split.threshold).toBe(4.5e-9);
  expect(questionOf(model, root.split)).toContain('4.5e-9');
});

test('close_thresholds', async () => {
  const { model, root } = await expectPureLeaves('close_thresholds', 2);
  expect(root.split.threshold).toBe(1.0000000000000002);
  for (const format of ['rules', 'python', 'typescript', 'sql']) {
    expect((await exportTree(model, { format }, '.')).text).toContain('1.0000000000000002');
  }
});

test('infinite_values', async () => {
  const { model } = await expectPureLeaves('infinite_values', 3);
  expect(nodesOf(model).flatMap(({ split }) => (split ? Number.isFinite(split.threshold) : []))).toEqual([
    true,
    true,
  ]);
});

test('constant_target', async () => {
  const { model } = await open('constant_target', { task: 'regression', score: 'cv' });
  expect(nodesOf(model)).toEqual([{ samples: 10, mean: 1000.1, impurity: 0, stop: { reason: 'pure' } }]);
  expect(serializeModel(model)).not.toContain('null');
  expect(importance(model)).toEqual([0, 0]);
});

test('offset_target', async () => {
  const { root } = await open('offset_target', { task: 'regression' });
  expect([root.impurity, root.split.threshold]).toEqual([1, 4.5]);
});

test('missing_is_signal', async () => {
  const { model } = await expectPureLeaves('missing_is_signal', 2);
  expect(toRules(model)).toContain('reading is missing');
});

test('constant_class', async () => {
  const { model } = await expectPureLeaves('constant_class', 1);
  expect(model.warnings.map(({ message }) => message).join()).toMatch(/only one class/i);
  expect(await textsOf(model)).toContain('same');
});

test('constant_features', async () => {
  const { model } = await open('constant_features');
  expect(nodesOf(model)).toMatchObject([{ stop: { reason: 'inseparable' } }]);
  expect((await predict('constant_features', model))[0].prediction).toBe('p');
});

test('unseen_category', async () => {
  const rows = await predict('unseen_category.predict', (await open('unseen_category')).model);
  expect(rows.map(({ prediction, notes }) => [prediction, notes.length])).toEqual([
    ['clean', 0],
    ['smoky', 1],
    ['smoky', 0],
  ]);
  expect(rows[1].notes[0]).toContain('peat');
});

test('reordered_columns', async () => {
  const rows = await predict('reordered_columns.predict', (await open('reordered_columns')).model);
  expect(rows.map(({ prediction }) => prediction)).toEqual(['narrow', 'wide']);
});

test('deep_chain', async () => {
  const { model, tree } = await expectPureLeaves('deep_chain', 12_000);
  expect(Math.max(...tree.depth)).toBe(11_999);
  expect(await textsOf(model)).toContain('even');
  expect((await exportTree(model, { format: 'python' }, '.')).text).toContain('11998.5');
});

test('many_levels', async () => {
  const { model } = await expectPureLeaves('many_levels', 3);
  expect(model.columns[0].levels).toHaveLength(60);
});

test('many_classes', async () => {
  const { model } = await expectPureLeaves('many_classes', 14);
  const classes = model.columns[model.target].levels;
  expect(new Set(classes.map((_, index) => classColour(index))).size).toBe(14);
  for (const label of classes) expect(toMermaid(model).text).toContain(label);
});

test('mermaid_labels', async () => {
  const { model } = await expectPureLeaves('mermaid_labels', 4);
  const names = [
    'size (cm) [raw]',
    'a|b',
    '{x}',
    '#1; top',
    'p --> q',
    'end',
    'say "hi"',
    '`tick`',
    '50% (net)',
  ];
  const drawn = await textsOf(model);
  for (const name of names) expect(drawn).toContain(name);
});

test('na_category', async () => {
  const { model, table } = await expectPureLeaves('na_category', 4);
  expect(model.columns[0].levels).toContain('NA');
  expect(table.columns[1].schema.levels).toContain('None');
  expect(model.warnings.map(({ message }) => message).join()).toContain('NA');
  expect((await open('na_category', { missing: ['NA'] })).model.columns[0].missing).toBe(4);
});

test('proto_names', async () => {
  const { root } = await expectPureLeaves('proto_names', 3);
  expect(root.counts).toEqual([2, 2, 2]);
});

test('bom_header', async () => {
  expect((await open('bom_header')).model.columns[0].name).toBe('y');
});
