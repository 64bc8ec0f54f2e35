import { describe, expect, it } from 'vitest';
import { Predictor } from '../../../src/model/predictor';
import { branchCondition, branchLabel, questionOf } from '../../../src/present/conditions';
import { describeAnswer, predictionRule, rowNotes } from '../../../src/present/explain';
import { ruleTo } from '../../../src/present/rule';
import { describeStop } from '../../../src/present/stop';
import { column, modelOf, nodesOf } from '../export/randomModels';
import * as numbers from '../../../src/present/numbers';

const ranging = (min, max) => column('x', 'number', { histogram: { counts: [], min, max } });

describe('numbers', () => {
  it.each([
    ['formatFigure', 2 / 3, '0.667'],
    ['formatFigure', 1.58, '1.580'],
    ['formatFigure', 0.00042, '0.00042'],
    ['formatFigure', -0, '0.000'],
    ['formatNumber', 1000.1, '1000.1'],
    ['formatNumber', 1234567.891, '1,234,567.89'],
    ['formatNumber', 4.5e-9, '4.5e-9'],
    ['formatNumber', 1e20, '1e20'],
    ['formatExact', 0.1 + 0.2, '0.30000000000000004'],
    ['formatExact', 0.1, '0.1'],
    ['formatCount', 1234.567, '1,234.57'],
    ['formatCount', 0.001, '<0.01'],
    ['formatPercent', 0.99999, '>99.9%'],
    ['formatPercent', 0.00001, '<0.1%'],
    ['formatPercent', 1, '100%'],
  ])('%s(%s) is %s', (name, value, text) => expect(numbers[name](value)).toBe(text));

  it.each([
    [ranging(1, 7), 2.4499999999999997, 'plain', '2.45'],
    [ranging(1, 7), 2.4499999999999997, 'exact', '2.4499999999999997'],
    [ranging(1e-9, 9e-9), 4.5e-9, 'short', '4.5e-9'],
    [ranging(1, 1.0000000000000004), 1.0000000000000002, 'short', '1.0000000000000002'],
    [ranging(0, 1), 0.0123456789012, 'short', '0.0123456…'],
    [ranging(0, 1), -Number.MAX_VALUE, 'plain', '-∞'],
    [column('x', 'number', { unit: '$' }), -12500.5, 'plain', '-$12,500.5'],
    [column('x', 'number', { unit: 'kg' }), -2.5, 'plain', '-2.5 kg'],
    [column('x', 'number', { unit: '°C' }), 2.5, 'exact', '2.5°C'],
    [column('x', 'number', { unit: '%' }), 2.5, 'short', '2.5%'],
    [column('x', 'date'), Date.UTC(2024, 2, 5, 12), 'plain', '2024-03-05'],
    [column('x', 'date'), Date.UTC(1969, 11, 31, 12), 'plain', '1969-12-31'],
    [column('x', 'date', { hasTime: true }), Date.UTC(2024, 2, 5, 12, 30), 'plain', '2024-03-05 12:30'],
  ])('shows cut %#', (schema, cut, detail, text) =>
    expect(numbers.formatCut(schema, cut, detail)).toBe(text),
  );
});

const levels = ['a', 'b', 'c', 'd', 'e', 'f', 'x or y', 'No service'];
const columns = [column('reading', 'number'), column('kind', 'category', { levels }), column('day', 'date')];
const modelWith = (shape) => modelOf(columns, ['no', 'yes'], nodesOf(shape));

describe('conditions', () => {
  const model = modelWith([1, 0]);
  it.each([
    [{ column: 0, missing: 1, otherwise: 0 }, 1, 'missing', 'reading is missing'],
    [{ column: 0, missing: 1, otherwise: 0 }, 0, 'not missing', 'reading is not missing'],
    [{ column: 0, threshold: 2, otherwise: 1 }, 1, '> 2', 'reading > 2'],
    [{ column: 0, threshold: 2, missing: 0, otherwise: 1 }, 0, '≤ 2 or missing', 'reading ≤ 2 or missing'],
    [{ column: 2, threshold: 0, otherwise: 1 }, 1, 'after 1970-01-01', 'day is after 1970-01-01'],
    [{ column: 1, groups: [[0, 1, 2, 3], [4]], otherwise: 1 }, 0, 'a, b or 2 more', 'kind is a, b, c or d'],
    [{ column: 1, groups: [[0, 1, 2, 3], [4]], otherwise: 0 }, 0, 'not e', 'kind is not e'],
    [{ column: 1, groups: [[0], [6]], otherwise: 0 }, 1, 'x or y', 'kind is "x or y"'],
    [{ column: 1, groups: [[0], [7]], otherwise: 0 }, 1, 'No service', 'kind is "No service"'],
    [
      { column: 1, groups: [[0], [1, 7]], otherwise: 0 },
      1,
      '"b" or "No service"',
      'kind is "b" or "No service"',
    ],
    [
      { column: 1, groups: [[0], [7]], missing: 1, otherwise: 0 },
      1,
      '"No service" or missing',
      'kind is "No service" or missing',
    ],
  ])('%j, branch %i', (split, branch, short, long) => {
    expect([branchLabel(model, split, branch), branchCondition(model, split, branch)]).toEqual([short, long]);
  });

  it('asks a question', () => {
    expect(questionOf(model, { column: 0, threshold: 2, missing: 0, otherwise: 0 })).toBe('reading ≤ 2?');
  });

  it('merges the ranges, the categories and the missing values on a path', () => {
    const cut = (threshold, missing) => ({ column: 0, threshold, missing, otherwise: 0 });
    const kinds = (...groups) => ({ column: 1, groups, otherwise: 1 });
    const leaf = [1, 0];
    const deep = modelWith([
      cut(9, 0),
      [kinds([0, 1, 2], [3]), [cut(2, 1), leaf, [kinds([1, 2], [0]), leaf, leaf]], leaf],
      leaf,
    ]);
    const tree = deep.trees[0];
    expect(ruleTo(deep, tree, 3)).toBe('reading ≤ 2 and kind is a, b or c');
    expect(ruleTo(deep, tree, 5)).toBe('(2 < reading ≤ 9 or missing) and kind is b or c');
  });
});

describe('a predicted row', () => {
  function explain(otherwise, row) {
    const inner = [{ column: 1, groups: [[0], [1]], otherwise }, [3, 0], [0, 1]];
    const model = modelWith([{ column: 0, threshold: 2, otherwise }, inner, [0, 4]]);
    const tree = model.trees[0];
    const prediction = new Predictor(tree).predict((index) => row[index]);
    const own = columns.with(1, { ...columns[1], levels: [...levels, 'new'] });
    const notes = rowNotes(model, tree, prediction, (index) => row[index], own);
    return [describeAnswer(model, prediction), predictionRule(model, tree, prediction), ...notes];
  }

  it('has no notes when nothing is amiss', () => {
    expect(explain(0, [1, 1])).toEqual(['yes (100%)', 'reading ≤ 2 and kind is b']);
  });

  it('is told where its missing and unseen values went', () => {
    expect(explain(0, [NaN, levels.length]).slice(2)).toEqual([
      'reading is missing, so the row takes the default branch (≤ 2).',
      'kind is "new", unseen in training, so the row takes the default branch (a).',
    ]);
  });

  it('has a rule as far as the split that spreads it', () => {
    expect(explain('spread', [1, 2])).toEqual([
      'no (75%)',
      'reading ≤ 2, then spread over 2 leaves',
      'kind is "c", unseen at this point of the tree, so the row is spread over the branches by their sizes.',
    ]);
  });
});

it('says why a leaf stopped, with the evidence and the setting', () => {
  const model = modelOf(columns, ['no'], nodesOf([1]), { maxDepth: 3 });
  expect(describeStop(model, { reason: 'max-depth' })).toMatchObject({
    detail: expect.stringContaining('3 questions'),
    remedy: { option: 'maxDepth' },
  });
  const pruned = { reason: 'cost-complexity', leaves: 3, leafError: 0.1, branchError: 0.06, penalty: 0.03 };
  expect(describeStop(model, pruned).detail).toMatch(/saves 0\.020 for each extra leaf.* more than 0\.030/);
});
