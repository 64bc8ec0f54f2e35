import { join } from 'node:path';
import { generatedCsv, WORK_FOLDER } from './data.mjs';
import { dtree } from './tools.mjs';

const ROWS = 100_000;

/** Times each analysis of a model in use, as a whole command. Each should take a few seconds at most. */
export function analyses() {
  const times = {};
  for (const [name, classes] of Object.entries({ classes: 3, numbers: 0 })) {
    // Another rounding keeps the second file's rows from being recognised as learned.
    const [data, other] = [4, 5].map((decimals) =>
      generatedCsv({ rows: ROWS, classes, decimals, levels: 12 }),
    );
    const [model, smaller, predicted] = ['a.dtree.json', 'b.dtree.json', 'p.csv'].map((file) =>
      join(WORK_FOLDER, file),
    );
    dtree('train', data, '--target', 'y', '--out', model, '--force');
    dtree('train', data, '--target', 'y', '--max-depth', '5', '--score', 'none', '--out', smaller, '--force');
    dtree('predict', model, other, '--out', predicted, '--force');
    const jobs = {
      'errors of a column': ['errors', predicted, '--actual', 'y', '--predicted', 'prediction'],
      'errors of a model': ['errors', other, '--model', model],
      drift: ['drift', model, other],
      'diff on a file': ['diff', smaller, model, '--data', other],
      stability: ['stability', model],
      'importance in folds': ['importance', model],
      'importance on a file': ['importance', model, other],
    };
    for (const [job, args] of Object.entries(jobs))
      times[job] = { ...times[job], [name]: Number(dtree(...args).seconds.toFixed(2)) };
  }
  console.table(times);
}
