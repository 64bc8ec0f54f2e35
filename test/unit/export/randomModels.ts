import fc from 'fast-check';
import { classesOf } from '../../../src/model/model';
import { branchCount, valueBranchCount } from '../../../src/model/node';
import { mainLeaf, Predictor } from '../../../src/model/predictor';
import { segmentName } from '../../../src/model/segmentNames';
import { Tree } from '../../../src/model/tree';

const DAY = 86_400_000;

// prettier-ignore
export const AWKWARD = [
  "it's", 'say "hi"', 'back\\slash\\', 'two\nlines', 'cr\rhere', 'select', 'class', '__proto__', 'constructor', '`tick`',
  '*/ x /*', '-- dash', '# coding: nope', '$1 %s ?', 'é ü 日本', 'a\u2028b', '<b>&amp;</b>', "'); DROP TABLE t; --",
  '"""', '\\n', 'None', 'null', 'a.b', '{x}|[y]', '007', 'row',
];

const CUTS = [
  2.45,
  0.1 + 0.2,
  4.5e-9,
  -7,
  0,
  1.0000000000000002,
  123456789012345680000,
  1e21,
  -Number.MAX_VALUE,
];

/** A repeatable stream of choices. */
export function dice(seed) {
  const stream = fc.sample(fc.noShrink(fc.noBias(fc.infiniteStream(fc.noBias(fc.nat())))), {
    seed,
    numRuns: 1,
  })[0];
  const below = (count) => stream.next().value % count;
  const shuffled = (items) =>
    items
      .map((item) => [below(1e9), item])
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item);
  return { below, shuffled, pick: (items) => items[below(items.length)] };
}

export function column(name, type, more = {}) {
  return { name, type, used: true, missing: 0, ...more };
}

/** A model round some nodes. Without classes it is for regression. */
export function modelOf(columns, classes, nodes, settings = {}) {
  const target = column('y', classes ? 'category' : 'number', { used: false, levels: classes });
  return {
    task: classes ? 'classification' : 'regression',
    target: columns.length,
    training: {
      data: { path: 'data.csv', hash: '', rows: nodes[0].samples },
      options: {},
      settings: {
        algorithm: 'cart',
        criterion: classes ? 'gini' : 'variance',
        prune: 'none',
        ties: 'first-column',
        minSamplesSplit: 2,
        minSamplesLeaf: 1,
        minGain: 0,
        seed: 0,
        ...settings,
      },
      sizing: { by: 'growing' },
    },
    warnings: [],
    columns: [...columns, target],
    trees: [Tree.of(nodes)],
  };
}

/** Nodes in pre-order from `[split, ...branches]`, where a leaf is its class counts or `{ samples, mean }`. */
export function nodesOf(shape) {
  if (!Array.isArray(shape)) return [{ ...shape, impurity: 0, stop: { reason: 'pure' } }];
  if (typeof shape[0] === 'number') return nodesOf({ samples: shape.reduce((a, b) => a + b), counts: shape });
  const branches = shape.slice(1).map(nodesOf);
  const sum = (of) => branches.reduce((total, [top]) => total + of(top), 0);
  const samples = sum((top) => top.samples);
  const answer = branches[0][0].counts
    ? { counts: branches[0][0].counts.map((_, label) => sum((top) => top.counts[label])) }
    : { mean: sum((top) => top.mean * top.samples) / samples };
  return [{ samples, ...answer, impurity: 0.5, gain: 0.1, split: shape[0] }, ...branches.flat()];
}

function randomSplit({ below, pick, shuffled }, columns, spread) {
  const index = below(columns.length);
  const { type, levels, hasTime } = columns[index];
  const split = { column: index };
  if (below(10) === 0) split.missing = 1;
  else if (levels) {
    const seen = shuffled([...levels.keys()]).slice(0, 2 + below(levels.length - 1));
    const width = Math.min(seen.length, 2 + below(2));
    split.groups = Array.from({ length: width }, (_, group) => seen.filter((_, at) => at % width === group));
  } else if (type === 'date')
    split.threshold = (below(6) - 2) * 9000 * DAY + (hasTime ? 45_296_000.5 : pick([0, DAY / 2]));
  else split.threshold = pick(CUTS);
  if (!spread && split.missing === undefined && below(2)) split.missing = below(valueBranchCount(split) + 1);
  return { ...split, otherwise: spread && below(8) ? 'spread' : below(branchCount(split)) };
}

/** A tree with every kind of split, awkward names, empty branches, and counts so small that classes often tie. */
export function randomModel(seed, { depth = 5, regression = seed % 4 === 3, spread = seed % 3 === 0 } = {}) {
  const random = dice(seed);
  const { below, pick, shuffled } = random;
  const names = shuffled(AWKWARD);
  const labels = (count) => shuffled([...AWKWARD, '${env:HOME}']).slice(0, count);
  const columns = [
    column(names[0], 'number', { histogram: { counts: [], min: -10, max: 10 } }),
    column(names[1], 'number', { histogram: { counts: [], min: 0, max: 3 } }),
    column(names[2], 'category', { levels: [...labels(4), '😀'] }),
    column(names[3], 'category', { levels: labels(2) }),
    column(names[4], 'date', { hasTime: below(2) === 0 }),
  ];
  const grow = (left, mayBeEmpty) => {
    if (left === 0 || (left < depth && below(5) === 0)) {
      if (regression) return { samples: 1 + below(3), mean: pick([1000.1, -3, 1 / 3, 2e-7, 0]) };
      return mayBeEmpty && below(4) === 0 ? [0, 0, 0] : shuffled([1 + below(2), below(3), below(2) / 3]);
    }
    const split = randomSplit(random, columns, spread);
    return [split, ...Array.from({ length: branchCount(split) }, (_, branch) => grow(left - 1, branch > 0))];
  };
  const model = modelOf(columns, regression ? undefined : labels(3), nodesOf(grow(depth, false)));
  model.columns[model.target].name = names[5];
  return model;
}

function neighbour(value, step) {
  if (value === 0) return step * Number.MIN_VALUE;
  const view = new DataView(new ArrayBuffer(8));
  view.setFloat64(0, value);
  view.setBigInt64(0, view.getBigInt64(0) + BigInt(step));
  return view.getFloat64(0);
}

/** Coded values on, just under and just over each cut of a column; or each level and an unseen one. */
export function tellingValues(model, index) {
  const { type, levels, hasTime } = model.columns[index];
  if (levels) return [...levels.keys(), levels.length];
  const cuts = model.trees[0]
    .questions()
    .flatMap((split) => (split.column === index ? (split.threshold ?? []) : []));
  const step = hasTime ? 1 : DAY;
  const around = (cut) =>
    type === 'date'
      ? [0, 1].map((up) => (Math.floor(cut / step) + up) * step)
      : [cut, neighbour(cut, 1), neighbour(cut, -1)];
  return [...new Set([0, ...cuts.flatMap(around), ...(type === 'date' ? [] : [Infinity, -Infinity])])];
}

export function randomRows(model, seed, count) {
  const { below, pick } = dice(seed);
  const choices = model.columns.slice(0, -1).map((_, index) => tellingValues(model, index));
  return Array.from({ length: count }, () => choices.map((values) => (below(4) === 0 ? NaN : pick(values))));
}

/** A model with rows as its exports take them (numbers as text, to keep infinities in JSON) and the right answers. */
export function caseOf(model, codedRows, extras = []) {
  const predictor = new Predictor(model.trees[0]);
  const columns = model.columns.filter(({ used }) => used);
  const cell = ({ type, levels, hasTime }, value) => {
    // A null is refused where it could be a label that pandas lost.
    if (Number.isNaN(value)) return levels?.some((label) => /^(None|null)$/.test(label)) ? '' : null;
    if (levels) return levels[value] ?? 'never seen';
    return type === 'date'
      ? new Date(value)
          .toISOString()
          .replace('T', ' ')
          .slice(0, hasTime ? 23 : 10)
      : String(value);
  };
  return {
    model,
    extras,
    columns,
    rows: codedRows.map((row) =>
      model.columns.flatMap((schema, index) => (schema.used ? [cell(schema, row[index])] : [])),
    ),
    expected: codedRows.map((row) => {
      const { value, probabilities, arrivals } = predictor.predict((index) => row[index]);
      const more = { probabilities, segment: segmentName(model.trees[0], mainLeaf(arrivals)) };
      const answer = model.task === 'regression' ? value : classesOf(model)[value];
      return [answer, ...extras.flatMap((extra) => more[extra])];
    }),
  };
}

export function randomCases(count, rows) {
  return Array.from({ length: count }, (_, seed) => {
    const model = randomModel(seed);
    return caseOf(model, randomRows(model, seed, rows));
  });
}

/** Each question sheds one leaf, on alternate sides, so the tree is as deep as it can be. */
export function chainCase(depth, otherwise = 0) {
  const leaf = (label) => nodesOf(label % 2 ? [0, 1] : [1, 0])[0];
  const before = [];
  const after = [];
  let [low, high] = [0, depth];
  for (let level = 0; level < depth; level++) {
    const samples = high - low + 1;
    const threshold = level % 2 ? high - 0.5 : low + 0.5;
    before.push({
      samples,
      counts: [samples / 2, samples / 2],
      impurity: 0.5,
      split: { column: 0, threshold, otherwise },
    });
    if (level % 2) after.push(leaf(high--));
    else before.push(leaf(low++));
  }
  const model = modelOf([column('x', 'number')], ['even', 'odd'], [...before, leaf(low), ...after.reverse()]);
  return caseOf(
    model,
    [NaN, 0, 1, low - 1, low, low + 1, depth - 1, depth].map((x) => [x]),
  );
}
