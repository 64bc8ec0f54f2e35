import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { generatedCsv, WORK_FOLDER } from './data.mjs';
import { dtree, findPeers, flagsOf } from './tools.mjs';

const PLAIN = { prune: 'none', score: 'none' };
const peers = findPeers();

/** The median of five runs, or of as many as start within ten seconds. */
function median(run) {
  const results = [];
  for (const started = performance.now(); results.length < 5 && performance.now() - started < 10_000;)
    results.push(run());
  return results.sort((a, b) => a.seconds - b.seconds)[results.length >> 1];
}

function fit(file, options) {
  const { output, megabytes } = dtree('train', file, '--json', ...flagsOf({ target: 'y', ...options }));
  const { timings, leaves } = JSON.parse(output);
  return { seconds: timings.fitMs / 1000, leaves, megabytes };
}

/** Prints our median beside each peer's, with how many times faster we are. */
function compare(title, runOurs, peerNames, job) {
  const describe = ({ seconds, leaves }) =>
    `${seconds.toFixed(seconds < 1 ? 3 : 2)} s${leaves ? `, ${leaves} leaves` : ''}`;
  const ours = median(runOurs);
  const others = peerNames.map((name) => {
    if (!peers.has(name)) return `${name} not found`;
    const theirs = median(() => peers.get(name)(job));
    const over = theirs.stopped ? 'over ' : '';
    return `${name} ${over}${describe(theirs)}: ${over}${(theirs.seconds / ours.seconds).toFixed(1)}x`;
  });
  console.log(
    [title.padEnd(38), `${describe(ours)}, ${ours.megabytes.toFixed(0)} MB`.padEnd(34), ...others].join(
      ' | ',
    ),
  );
}

function compareFit(title, file, options, peerNames) {
  compare(title, () => fit(file, { ...PLAIN, ...options }), peerNames, { kind: 'fit', file, ...options });
}

function cart(rows) {
  for (const criterion of ['gini', 'entropy', 'variance']) {
    const file = generatedCsv({ rows, classes: criterion === 'variance' ? 0 : 3 });
    for (const maxDepth of [8, undefined]) {
      const peerNames = [
        'scikit-learn',
        'rpart',
        ...(criterion === 'variance' && maxDepth ? ['LightGBM'] : []),
      ];
      compareFit(
        `${rows} rows, ${criterion}, depth ${maxDepth ?? 'any'}`,
        file,
        { criterion, maxDepth },
        peerNames,
      );
    }
  }
}

function jobs() {
  const [small, large] = [100_000, 1_000_000].map((rows) => generatedCsv({ rows }));
  const [model, pickle, out] = ['model.dtree.json', 'model.pickle', 'out.csv'].map((name) =>
    join(WORK_FOLDER, name),
  );
  compare('C4.5, 100000 rows', () => fit(small, { algorithm: 'c45', score: 'none' }), ['C5.0', 'J48'], {
    file: small,
  });
  compare('Default job, 100000 rows', () => fit(small, {}), ['scikit-learn'], { kind: 'fit', file: small });
  compare('Default job, 1000000 rows', () => fit(large, {}), []);
  for (const maxDepth of [undefined, 8]) {
    const save = () => dtree('train', large, '--force', ...flagsOf({ ...PLAIN, maxDepth, out: model }));
    compare(`File to model, depth ${maxDepth ?? 'any'}`, save, ['scikit-learn'], {
      kind: 'file',
      file: large,
      maxDepth,
      out: pickle,
    });
  }
  const predict = () => dtree('predict', model, large, '--force', '--out', out);
  compare('Predict a file', predict, ['scikit-learn'], { kind: 'predict', file: large, model: pickle, out });
}

function shapes() {
  const rows = 100_000;
  const cases = {
    '2000 columns, 5000 rows': { rows: 5000, columns: 2000 },
    '100 classes': { rows, classes: 100 },
    '10000 levels': { rows, levels: 10_000 },
    '100 classes, 1000 levels': { rows, classes: 100, levels: 1000 },
    '30% missing': { rows, missing: 0.3 },
    'Few distinct values': { rows, decimals: 0 },
    'Sorted input': { rows, sorted: true },
    Weights: { rows, weights: true },
  };
  for (const [title, shape] of Object.entries(cases)) {
    compareFit(title, generatedCsv(shape), { weight: shape.weights ? 'w' : undefined }, ['scikit-learn']);
  }
}

function real(folder) {
  if (!folder) return console.log('Skipped: give a folder of data sets.');
  const sets = JSON.parse(readFileSync(join(folder, 'index.json'), 'utf8'));
  for (const { name, file, target, task, ignore } of sets.filter(({ rows }) => rows >= 15_000)) {
    const [path, criterion] = [join(folder, file), task === 'regression' ? 'variance' : 'gini'];
    compareFit(`${name}, one full tree`, path, { target, ignore, criterion }, ['scikit-learn']);
    compare(`${name}, the default job`, () => dtree('train', path, ...flagsOf({ target, task, ignore })), []);
  }
}

function scale() {
  for (const rows of [1_000_000, 5_000_000, 10_000_000]) {
    const file = generatedCsv({ rows });
    compare(
      `File to tree, ${rows} rows, depth 8`,
      () => dtree('train', file, ...flagsOf({ ...PLAIN, maxDepth: 8 })),
      [],
    );
  }
}

export const SPEED_PARTS = {
  real,
  small: () => cart(100_000),
  large: () => cart(1_000_000),
  jobs,
  shapes,
  scale,
};
