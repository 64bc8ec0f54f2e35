import { expect, test } from 'vitest';
import { describeRetraining } from '../../../src/present/retraining';

const tree = (leaves, value?, target = 'y') => ({
  target,
  leaves,
  score: value && { metric: 'accuracy', value },
});

test.each([
  [tree(5, 0.5), tree(3, 0.75), '3 leaves (was 5), accuracy 75% (was 50%)'],
  [tree(1, 0.5), tree(1, 0.5), '1 leaf (as before), accuracy 50% (as before)'],
  [tree(2, 0.5), tree(3), '3 leaves (was 2), with no score'],
  [tree(2, 0.5, 'x'), tree(2, 0.75), '2 leaves (as before), accuracy 75%'],
])('retraining compares only what is comparable: %#', (before, after, words) => {
  expect(describeRetraining(before, after)).toBe(`Retrained to ${words}`);
});
