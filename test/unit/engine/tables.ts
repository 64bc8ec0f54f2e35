import { fitModel } from '../../../src/assess/fitModel';
import { seededRandom } from '../../../src/base/random';
import { sharedFloat64 } from '../../../src/table/table';

/** A training table from arrays of numbers or labels, with null for missing. The target is `y`, and `w` is not a feature. */
export function tableOf(cells) {
  const columns = Object.entries(cells).map(([name, column]) => {
    const present = column.filter((cell) => cell !== null);
    const levels = typeof present[0] === 'string' ? [...new Set(present)] : undefined;
    const values = sharedFloat64(column.length);
    column.forEach((cell, row) => (values[row] = cell === null ? NaN : levels ? levels.indexOf(cell) : cell));
    const used = name !== 'y' && name !== 'w';
    return {
      schema: {
        name,
        type: levels ? 'category' : 'number',
        used,
        levels,
        missing: column.length - present.length,
      },
      values,
    };
  });
  const rowCount = cells.y.length;
  const lines = Uint32Array.from(cells.y, (_, row) => row + 2);
  return {
    rowCount,
    rowsRead: rowCount,
    columns,
    lines,
    target: Object.keys(cells).indexOf('y'),
    hash: '',
    warnings: [],
  };
}

export const PLAIN = { prune: 'none', score: 'none' };

export function fit(cells, options = {}, context = {}) {
  return fitModel(tableOf(cells), options, { dataPath: 'data.csv', ...context });
}

/** Random columns of every kind, with a target that depends on two of them. `classes` is 0 for regression. */
export function randomCells(
  seed,
  { rows = 40, classes = 2, missing = 0, weights = false, noise = 0.3, levels = 5 } = {},
) {
  const random = seededRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const column = (make) => Array.from({ length: rows }, (_, row) => make(row));
  const smooth = column(() => random() * 10 - 5);
  const kind = column(() => below(levels));
  const signal = (row) => (smooth[row] + 5) / 10 + kind[row] / levels;
  const y = column((row) => {
    if (classes === 0) return Math.round(100 * (signal(row) + noise * random())) / 10;
    return `c${random() < noise ? below(classes) : Math.floor(signal(row) * classes) % classes}`;
  });
  const holed = (values) => values.map((value, row) => (row > 0 && random() < missing ? null : value));
  return {
    smooth: holed(smooth),
    steps: holed(column(() => below(4))),
    tenths: holed(column(() => below(30) / 10)),
    kind: holed(kind.map((level) => `k${level}`)),
    flag: holed(column(() => (random() < 0.5 ? 'on' : 'off'))),
    y,
    ...(weights ? { w: column(() => 0.1 + 3 * random()) } : {}),
  };
}

/** A model's or a tree's nodes as objects. */
export function nodesOf(source) {
  const tree = source.trees?.[0] ?? source;
  return tree.indices().map((node) => tree.node(node));
}

export function leavesOf(model) {
  return nodesOf(model).filter((node) => !node.split);
}
