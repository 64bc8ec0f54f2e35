import { randomCells, tableOf } from '../unit/engine/tables';
import { asScikitLearnSees } from './scikitLearn';

/** Seeded tables whose answers from the real tools are in recorded.json. */
export const SCIKIT_LEARN_CASES = ['gini', 'entropy', 'variance'].flatMap((criterion) =>
  [
    ['complete', {}],
    ['missing values', { missing: 0.15 }],
    ['weights', { weights: true }],
  ].map(([title, shape], seed) => ({
    name: `scikit-learn, ${criterion}, ${title}`,
    table: asScikitLearnSees(
      tableOf(randomCells(seed, { rows: 300, classes: criterion === 'variance' ? 0 : 3, ...shape })),
    ),
    options: { criterion, minSamplesLeaf: 7, weight: shape.weights ? 'w' : undefined },
  })),
);

export const J48_CASES = [0, 1, 2, 3, 4, 5, 6, 7].map((seed) => ({
  name: `J48, table ${seed}`,
  table: tableOf(randomCells(seed, { rows: 250, classes: 2 + (seed % 3), missing: seed % 2 ? 0.15 : 0 })),
}));
