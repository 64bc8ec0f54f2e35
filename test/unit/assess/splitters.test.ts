import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupSplitter, shuffledSplitter, timeSplitter } from '../../../src/assess/validation/splitters';
import { rowsUpTo } from '../../../src/base/arrays';
import { quantileFor } from '../../../src/base/intervals';

const targetsOf = (labels) => ({ targets: Float64Array.from(labels), classCount: 2 });
const firsts = (keys) => Int32Array.from(keys, (key) => keys.indexOf(key));
const ascending = (rows) => [...rows].sort((a, b) => a - b);

test('shuffled folds are stratified, cover each row once, and follow the seed', () => {
  const y = Array.from({ length: 100 }, (_, row) => Number(row % 10 === 0));
  const testsWith = (seed) =>
    shuffledSplitter(targetsOf(y))
      .folds(rowsUpTo(100), 5, seed)
      .map(({ test }) => [...test]);
  expect(testsWith(1).map((rows) => rows.filter((row) => y[row] === 1).length)).toEqual([2, 2, 2, 2, 2]);
  expect(ascending(testsWith(1).flat())).toEqual([...y.keys()]);
  expect(testsWith(1)).toEqual(testsWith(1));
  expect(testsWith(1)).not.toEqual(testsWith(2));
});

test('folds of groups are even in size and in their classes', () => {
  const keys = Array.from({ length: 300 }, (_, row) => row % 100);
  const y = keys.map((key) => Number(key < 10));
  const splitter = groupSplitter(targetsOf(y), firsts(keys));
  const folds = splitter.folds(rowsUpTo(300), 5, 1);
  expect(folds.map(({ test }) => [test.length, test.filter((row) => y[row] === 1).length])).toEqual(
    Array(5).fill([60, 6]),
  );
  expect(splitter.setAside(rowsUpTo(300), 0.25, 1).test.length).toBe(75);
  expect(splitter.cases(folds[0].test)).toBe(20);
});

test('folds by time test the later half, period by period', () => {
  const times = Float64Array.from({ length: 12 }, (_, row) => 11 - row);
  const splitter = timeSplitter(times, undefined, shuffledSplitter(targetsOf(times.map(() => 0))));
  const inTime = ({ train, test }) => [train.length, ascending([...test].map((row) => times[row]))];
  expect(splitter.folds(rowsUpTo(12), 3, 0).map(inTime)).toEqual([
    [6, [6, 7]],
    [8, [8, 9]],
    [10, [10, 11]],
  ]);
  expect(inTime(splitter.setAside(rowsUpTo(12), 0.25, 0))).toEqual([9, [9, 10, 11]]);
});

test('no fold is empty, tests a row twice, parts a group or learns from the future', () => {
  const row = fc.record({ y: fc.nat(1), key: fc.nat(12), time: fc.oneof(fc.nat(9), fc.constant(NaN)) });
  const holds = (cases, byGroup, byTime, count, seed) => {
    const data = targetsOf(cases.map(({ y }) => y));
    const groups = byGroup ? firsts(cases.map(({ key }) => key)) : undefined;
    const times = Float64Array.from(cases, ({ time }) => time);
    const unordered = groups ? groupSplitter(data, groups) : shuffledSplitter(data);
    const splitter = byTime ? timeSplitter(times, groups, unordered) : unordered;
    const rows = rowsUpTo(cases.length);
    const folds = splitter.folds(rows, count, seed);
    const tested = folds.flatMap(({ test }) => [...test]);
    expect(new Set(tested).size).toBe(tested.length);
    for (const { train, test } of [...folds, splitter.setAside(rows, 0.3, seed)]) {
      expect(Math.min(train.length, test.length)).toBeGreaterThan(0);
      expect([[...train], [...test]]).toEqual([ascending(train), ascending(test)]);
      const unit = (each) => (groups && new Set(groups).size > 1 ? groups[each] : each);
      expect([...train].some((a) => [...test].some((b) => unit(a) === unit(b)))).toBe(false);
      if (byTime && !groups && new Set(times).size > 1)
        expect(
          [...train].some((a) => [...test].some((b) => !(times[b] > (times[a] >= 0 ? times[a] : -1)))),
        ).toBe(false);
    }
  };
  fc.assert(
    fc.property(
      fc.array(row, { minLength: 2, maxLength: 40 }),
      fc.boolean(),
      fc.boolean(),
      fc.integer({ min: 2, max: 10 }),
      fc.nat(),
      holds,
    ),
    { seed: 1, numRuns: 300 },
  );
});

test("Student's quantiles agree with the printed table", () => {
  expect([2, 4, 6, 16, 101].map(quantileFor)).toEqual(
    [12.706, 3.182, 2.571, 2.131, 1.984].map((t) => expect.closeTo(t, 1)),
  );
});
