import { expect, test } from 'vitest';
import { measure } from '../../../src/assess/measure';
import { train } from '../../../src/tasks/train';
import { fit, nodesOf, PLAIN, randomCells } from './tables';

function csvOf(cells) {
  const columns = Object.values(cells);
  const rows = cells.y.map((_, row) => columns.map((column) => column[row] ?? '').join());
  return { name: 'data.csv', text: [Object.keys(cells).join(), ...rows].join('\n') };
}

const CASES = [
  [{ score: 'none' }, { classes: 3, missing: 0.1, noise: 0.1 }],
  [
    { ...PLAIN, weight: 'w' },
    { classes: 0, missing: 0.1, weights: true },
  ],
  [
    { algorithm: 'c45', score: 'none' },
    { classes: 3, missing: 0.2 },
  ],
  [
    { algorithm: 'id3', score: 'none', weight: 'w' },
    { classes: 2, weights: true },
  ],
];

// The other tests of the engine build their tables by hand.
test.each(CASES)('a file gives the tree that its cells do, with %j', async (options, shape) => {
  const cells = randomCells(4, { rows: 300, ...shape });
  const { model } = await train(csvOf(cells), { ...options, target: 'y' }, { dataPath: 'data.csv' });
  expect(model.trees[0].size).toBeGreaterThan(4);
  expect(nodesOf(model)).toEqual(nodesOf(await fit(cells, options)));
});

test.each(CASES)(
  'measuring the training table gives back the figures of growing, with %j',
  async (options, shape) => {
    const { model, table } = await train(
      csvOf(randomCells(4, { rows: 300, ...shape })),
      { ...options, target: 'y' },
      { dataPath: 'data.csv' },
    );
    const weights = table.columns.find(({ schema }) => schema.name === 'w')?.values;
    const [stats] = measure(model, table, undefined, weights);
    for (const [name, figures] of Object.entries(model.trees[0].stats)) {
      expect(Array.from(stats[name] ?? []), name).toEqual(
        Array.from(figures ?? [], (figure) => expect.closeTo(figure, 8)),
      );
    }
  },
);
