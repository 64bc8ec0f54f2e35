import { describe, expect, it } from 'vitest';
import {
  cellsWithRows,
  commonestMistakes,
  largestClasses,
  neighbour,
} from '../../../src/webview/panels/evaluation/matrix';
import { binStart, classesByPlace, classTotals, nearestCut } from '../../../src/webview/panels/node/bins';

describe("a column's bins", () => {
  const bins = [
    [0, 3, 0, 0],
    [1, 1, 0, 1],
    [4, 0, 0, 0],
  ].map((counts) => ({ counts }));
  const picture = { min: 10, max: 40, bins };

  it('finds their edges, even across the whole range of doubles', () => {
    expect([0, 3].map((bin) => binStart(picture, bin))).toEqual([10, 40]);
    expect(binStart(picture, 1)).toBeCloseTo(20);
    expect(binStart({ min: -1.5e308, max: 1.5e308, bins: [0, 0] }, 1)).toBe(0);
  });

  it('orders the commonest classes from low values to high', () => {
    expect(classTotals(picture)).toEqual([5, 4, 0, 1]);
    expect(classesByPlace(picture, 30)).toEqual([1, 3, 0]);
    expect(classesByPlace(picture, 2)).toEqual([1, 0]);
  });

  it('snaps the pointer to a cut', () => {
    expect(
      nearestCut(
        [
          [1, 0.1],
          [4, 0.3],
          [9, 0.2],
        ],
        6,
      ),
    ).toEqual([4, 0.3]);
  });
});

describe('a confusion matrix', () => {
  const score = {
    classes: [
      { label: '10', rows: 7 },
      { label: '1', rows: 3 },
      { label: '9', rows: 14 },
    ],
    confusion: [
      [5, 0, 2],
      [1, 2, 0],
      [4, 0, 10],
    ],
  };

  it('lists mistakes, fullest first', () => {
    expect(commonestMistakes(score, 5)).toEqual([
      { actual: 2, predicted: 0 },
      { actual: 0, predicted: 2 },
      { actual: 1, predicted: 0 },
    ]);
  });

  it('keeps the largest classes, in the order of their names', () => {
    expect(largestClasses(score, 2)).toEqual([2, 0]);
  });

  it('moves by arrow keys over the cells that hold rows, and stops at the edge', () => {
    const shown = [0, 1, 2];
    const filled = cellsWithRows(score, shown);
    const rowsAfter = (from, key) => {
      const { actual, predicted } = filled[neighbour(filled, shown, from, key)];
      return score.confusion[actual][predicted];
    };
    expect(filled).toHaveLength(6);
    expect(['ArrowRight', 'ArrowDown', 'ArrowLeft', 'ArrowUp'].map((key) => rowsAfter(0, key))).toEqual([
      2, 1, 5, 5,
    ]);
    expect([rowsAfter(1, 'ArrowDown'), rowsAfter(4, 'ArrowUp'), rowsAfter(5, 'ArrowDown')]).toEqual([
      2, 1, 10,
    ]);
    expect(neighbour(filled, shown, 0, 'Tab')).toBeUndefined();
  });
});
