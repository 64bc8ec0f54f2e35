import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { WORK_FOLDER } from './data.mjs';
import { dtree, flagsOf } from './tools.mjs';

const FOLDS = [0, 1, 2, 3, 4];
const LEAST_ROWS = 100;

/** A multiplicative hash of the row number, so that any tool can be given the same folds. */
function foldOf(row) {
  return Math.floor(((Math.imul(row, 2654435761) >>> 0) * FOLDS.length) / 2 ** 32);
}

function mean(values) {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function crossValidate(folder, { file, target, task, ignore }, given) {
  const [header, ...rows] = Papa.parse(readFileSync(join(folder, file), 'utf8'), {
    skipEmptyLines: true,
  }).data;
  const [training, test, model] = ['training.csv', 'test.csv', 'fold.dtree.json'].map((name) =>
    join(WORK_FOLDER, name),
  );
  const results = FOLDS.map((fold) => {
    writeFileSync(training, Papa.unparse([header, ...rows.filter((_, row) => foldOf(row) !== fold)]));
    writeFileSync(test, Papa.unparse([header, ...rows.filter((_, row) => foldOf(row) === fold)]));
    const options = { target, task, ignore, ...given, score: 'none', out: model };
    const { leaves } = JSON.parse(
      dtree('train', training, '--json', '--force', '--shuffle', ...flagsOf(options)).output,
    );
    return { leaves, score: JSON.parse(dtree('evaluate', model, test, '--json').output).value };
  });
  return {
    score: mean(results.map(({ score }) => score)),
    leaves: mean(results.map(({ leaves }) => leaves)),
  };
}

/** Scores the default tree, or one with the given options, on the sets that the folder's index.json lists. */
export function quality(folder, given) {
  if (!folder) return console.log('Skipped: give a folder of data sets.');
  const sets = JSON.parse(readFileSync(join(folder, 'index.json'), 'utf8')).filter(
    ({ rows }) => rows >= LEAST_ROWS,
  );
  const print = (title, score, leaves) =>
    console.log(`${title.padEnd(28)} ${score.toFixed(4)} ${leaves.toFixed(1).padStart(8)} leaves`);
  for (const [task, metric] of [
    ['classification', 'Accuracy'],
    ['regression', 'R²'],
  ]) {
    const results = sets
      .filter((set) => set.task === task)
      .map((set) => {
        const result = crossValidate(folder, set, given);
        print(`  ${set.name}`, result.score, result.leaves);
        return result;
      });
    const leaves = Math.exp(mean(results.map((result) => Math.log(result.leaves))));
    if (results.length > 0)
      print(`${metric}, ${results.length} sets`, mean(results.map(({ score }) => score)), leaves);
  }
}
