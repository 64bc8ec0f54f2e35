import { expect, test } from 'vitest';
import { J48_CASES, SCIKIT_LEARN_CASES } from './cases';
import { compareWithJ48 } from './j48';
import { comparePruningPath, compareSplits } from './scikitLearn';
import recorded from '../data/recorded.json';

test.each(SCIKIT_LEARN_CASES)('$name', ({ name, table, options }) => {
  const splits = compareSplits(table, options, recorded[name]);
  expect(splits.differences).toEqual([]);
  expect(splits.same).toBeGreaterThan(15);
  const path = comparePruningPath(table, recorded[name]);
  expect(path.differences).toEqual([]);
  expect(path.alphas).toBeGreaterThan(10);
});

test.each(J48_CASES)('$name', async ({ name, table }) => {
  const { nodes, differences } = await compareWithJ48(table, recorded[name]);
  expect(differences).toEqual([]);
  expect(nodes).toBeGreaterThan(10);
});
