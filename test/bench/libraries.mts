// npx tsx test/bench/libraries.mts [LIBRARY]. Both sides run on one thread, and are timed in CPU seconds.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Contributor } from '../../src/explain/contributions/contributions';
import { readForModel } from '../../src/formats/csv/readForModel';
import { readModel } from '../../src/formats/libraries/readModel';
import { answersFor, outputBehind } from '../../src/model/ensemble';
import { generatedCsv, WORK_FOLDER } from './data.mjs';

const EXPLAINED_ROWS = { XGBoost: 10_000, LightGBM: 10_000, 'scikit-learn': 100 };

function timed<Result>(run: () => Result): { seconds: number; result: Result } {
  const start = process.cpuUsage();
  const result = run();
  const { user, system } = process.cpuUsage(start);
  return { seconds: (user + system) / 1e6, result };
}

function report(job: string, ours: number, theirs: number, gaps: number[]) {
  const gap = gaps.reduce((most, each) => Math.max(most, Math.abs(each)));
  const times = `${ours.toFixed(2)} s against ${theirs.toFixed(2)} s, ${(theirs / ours).toFixed(1)} times as fast`;
  console.log(`  ${job}: ${times}. Largest difference ${gap.toExponential(0)}`);
}

const file = generatedCsv({ rows: 100_000, columns: 24, classes: 2 });
for (const [library, explained] of Object.entries(EXPLAINED_ROWS)) {
  if (process.argv[2] && process.argv[2] !== library) continue;
  const path = join(WORK_FOLDER, `${library}.joblib`);
  const job = JSON.stringify({ library, file, model: path, explained });
  const python = process.env.DTREE_PYTHON ?? 'python3';
  const options = {
    maxBuffer: 2 ** 30,
    env: { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' },
  };
  const theirs = JSON.parse(
    execFileSync(python, [join(import.meta.dirname, 'libraries.py'), job], options).toString(),
  );

  const bytes = readFileSync(path);
  const { seconds, result: model } = timed(() => readModel(bytes));
  const nodes = model.trees.reduce((total, { size }) => total + size, 0);
  console.log(
    `${library}: ${nodes} nodes, ${(bytes.length / 1e6).toFixed(0)} MB, read in ${seconds.toFixed(2)} s`,
  );

  const values = (await readForModel({ name: 'rows', path: file }, model)).columns.map(
    (column) => column.values,
  );
  const predict = () => {
    const answer = answersFor(model, values);
    return values[0].map((_, row) => answer(row).probabilities[1]);
  };
  const [best] = [timed(predict), timed(predict), timed(predict)].sort((a, b) => a.seconds - b.seconds);
  const misses = Array.from(best.result, (chance, row) => chance - theirs.chances[row]);
  report('predict 100,000 rows', best.seconds, theirs.predict, misses);

  const rows = Array.from({ length: explained }, (_, row) => row);
  const ours = timed(() => new Contributor(model, outputBehind(model, 1)).of(values, rows).amounts);
  const gaps = (theirs.amounts as number[][]).flatMap((amounts, row) =>
    amounts.map((amount, column) => amount - ours.result[row * model.columns.length + column]),
  );
  report(`contributions for ${explained} rows`, ours.seconds, theirs.contributions, gaps);
}
