import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../src/base/random';
import { rowsOf, sliceOfRows } from '../../../src/learn/grow/slice';
import { Sorter } from '../../../src/learn/grow/sorter';
import { midpoint } from '../../../src/learn/search/threshold';
import { weightOf } from '../../../src/model/node';
import { gain, id3Divisions, impurity, recordsOf, rowsByNode, total, twoWayDivisions } from './oracle';
import { fit, leavesOf, nodesOf, PLAIN, randomCells } from './tables';

const FEATURES = ['smooth', 'steps', 'tenths', 'kind', 'flag'];

function bestGain(divisionsOf, criterion, rows, least) {
  const allowed = FEATURES.flatMap((name) => divisionsOf(rows, name)).filter(
    (branches) => branches.length > 1 && branches.every((branch) => branch.length >= least),
  );
  return Math.max(...allowed.map((branches) => gain(criterion, branches)));
}

function shapeOf(seed, criterion) {
  return {
    rows: 30 + (seed % 3) * 20,
    classes: criterion === 'variance' ? 0 : 2 + (seed % 3),
    missing: seed & 1 ? 0.2 : 0,
    weights: (seed & 2) > 0,
  };
}

describe('brute force agrees at every node', () => {
  test.each(['gini', 'entropy', 'error', 'variance'])('CART, %s', async (criterion) => {
    for (let seed = 0; seed < 24; seed++) {
      const cells = randomCells(seed, shapeOf(seed, criterion));
      const least = seed & 4 ? 4 : 1;
      const model = await fit(cells, { ...PLAIN, criterion, minSamplesLeaf: least, weight: cells.w && 'w' });
      rowsByNode(model, recordsOf(cells)).forEach((rows, index) => {
        const node = nodesOf(model)[index];
        expect(node.samples).toBe(rows.length);
        expect(node.samples).toBeGreaterThanOrEqual(least);
        expect(node.impurity).toBeCloseTo(impurity(criterion, rows), 10);
        const best = bestGain(twoWayDivisions, criterion, rows, least);
        if (node.split) expect(node.gain).toBeCloseTo(best, 10);
        else if (node.impurity > 0) expect(best).toBe(-Infinity);
      });
    }
  });

  test.each(['entropy', 'gini', 'error'])('ID3, %s', async (criterion) => {
    for (let seed = 0; seed < 12; seed++) {
      const cells = randomCells(seed, shapeOf(seed, criterion));
      const model = await fit(cells, { ...PLAIN, algorithm: 'id3', criterion, weight: cells.w && 'w' });
      rowsByNode(model, recordsOf(cells)).forEach((rows, index) => {
        const best = Math.max(0, bestGain(id3Divisions, criterion, rows, 1));
        expect(nodesOf(model)[index].samples).toBe(rows.length);
        expect(nodesOf(model)[index].gain ?? 0).toBeCloseTo(best, 10);
      });
    }
  });

  test.each(['gini', 'entropy', 'error', 'variance'])(
    'long lists, parts of which the search skips: %s',
    async (criterion) => {
      for (let seed = 0; seed < 4; seed++) {
        const { smooth, tenths, y } = randomCells(seed, {
          rows: 900,
          classes: criterion === 'variance' ? 0 : 2,
          noise: 0.1,
          levels: 1,
          missing: seed & 1 ? 0.1 : 0,
        });
        const cells = { tenths, smooth: smooth.map((value) => value && Math.round(20 * value) / 20), y };
        const nodes = nodesOf(await fit(cells, { ...PLAIN, criterion, maxDepth: 1 }));
        const divisions = ['smooth', 'tenths'].flatMap((name) => twoWayDivisions(recordsOf(cells), name));
        expect(nodes[0].gain).toBeCloseTo(
          Math.max(...divisions.map((branches) => gain(criterion, branches))),
          10,
        );
      }
    },
  );

  test('ordering many levels finds the best subset for two classes and for regression', async () => {
    for (const [criterion, classes] of [
      ['gini', 2],
      ['entropy', 2],
      ['variance', 0],
    ]) {
      const { kind, y } = randomCells(5, { rows: 80, classes, levels: 11, missing: 0.1 });
      const nodes = nodesOf(await fit({ kind, y }, { ...PLAIN, criterion, maxDepth: 1 }));
      const divisions = twoWayDivisions(recordsOf({ kind, y }), 'kind');
      expect(nodes[0].gain).toBeCloseTo(
        Math.max(...divisions.map((branches) => gain(criterion, branches))),
        10,
      );
    }
  });

  test.each(['none', 'pessimistic'])("C4.5's fractional rows add up, with pruning %s", async (prune) => {
    for (let seed = 0; seed < 20; seed++) {
      const cells = randomCells(seed, { rows: 200, classes: 3, missing: 0.15, weights: seed % 2 === 1 });
      const model = await fit(cells, { algorithm: 'c45', prune, score: 'none', weight: cells.w && 'w' });
      const tree = model.trees[0];
      const rows = rowsByNode(model, recordsOf(cells));
      nodesOf(model).forEach((node, index) => {
        expect(weightOf(node)).toBeCloseTo(total(rows[index].map(({ w }) => w)), 9);
        if (node.split)
          expect(node.gain).toBeCloseTo(
            gain(
              'entropy',
              tree.children(index).map((child) => rows[child]),
            ),
            9,
          );
      });
    }
  });
});

test('a split with no gain is taken, so CART solves XOR; ID3 stops', async () => {
  const cells = { a: [0, 0, 1, 1], b: [0, 1, 0, 1], y: ['n', 'y', 'y', 'n'] };
  expect(leavesOf(await fit(cells, PLAIN)).map(({ impurity }) => impurity)).toEqual([0, 0, 0, 0]);
  expect(nodesOf(await fit(cells, { algorithm: 'id3' }))[0].stop).toEqual({ reason: 'no-gain' });
});

test('a whole weight acts as that many copies of the row', async () => {
  const cells = randomCells(3, { rows: 60, classes: 3 });
  const w = cells.y.map((_, row) => 1 + (row % 3));
  const repeated = Object.fromEntries(
    Object.entries(cells).map(([name, column]) => [
      name,
      column.flatMap((cell, row) => Array(w[row]).fill(cell)),
    ]),
  );
  const weighted = await fit({ ...cells, w }, { ...PLAIN, weight: 'w', weightAs: 'importance' });
  expect(nodesOf(weighted).map(({ split, weights }) => [split, weights])).toEqual(
    nodesOf(await fit(repeated, PLAIN)).map(({ split, counts }) => [split, counts]),
  );
});

test('weights many orders apart do not let rounding pick the cut', async () => {
  const cells = {
    x: [1, 2, 3, 4, 5, 6],
    y: ['a', 'a', 'b', 'b', 'b', 'a'],
    w: [1.1e9, 2.3e9, 1.7e9, 0.9e9, 1e-9, 3e-8],
  };
  for (const criterion of ['gini', 'entropy']) {
    expect(nodesOf(await fit(cells, { ...PLAIN, criterion, weight: 'w' }))[0].split.threshold).toBe(2.5);
  }
});

test('sorting is exact and stable for any doubles, with missing values last', () => {
  const near = fc.integer({ min: 0, max: 40 }).map((ulps) => 1 + ulps * Number.EPSILON);
  const value = fc.oneof(
    fc.double({ min: -1e308, max: 1e308 }),
    near,
    fc.constantFrom(NaN, Infinity, -Infinity, 0, -0, 5e-324),
  );
  fc.assert(
    fc.property(fc.array(value, { minLength: 1, maxLength: 400, size: 'max' }), (values) => {
      const rows = Int32Array.from(values.keys());
      const slice = sliceOfRows(rows, 2);
      new Sorter(rows.length).sortList(slice, 1, Float64Array.from(values));
      const known = [...rows].filter((row) => !Number.isNaN(values[row]));
      known.sort((a, b) => Number(values[a] > values[b]) - Number(values[a] < values[b]));
      expect([...rowsOf(slice, 1)]).toEqual([...known, ...rows.filter((row) => Number.isNaN(values[row]))]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a cut is finite and parts its two values', () => {
  const value = fc.double({ noNaN: true }).filter((each) => each !== -Number.MAX_VALUE);
  fc.assert(
    fc.property(value, value, (a, b) => {
      fc.pre(a < b);
      const cut = midpoint(a, b);
      return Number.isFinite(cut) && a <= cut && cut < b;
    }),
    { seed: 1, numRuns: 2000 },
  );
  expect(midpoint(0.1, 0.7)).toBe(0.4);
  expect(midpoint(1e308, 1.6e308)).toBe(1.3e308);
});

test.each([2, 0])(
  'with %i classes, a column of many labels is used where it holds, and never memorised',
  async (classes) => {
    for (let seed = 0; seed < 2; seed++) {
      const random = seededRandom(seed);
      const draw = (count) => Array.from({ length: 1500 }, () => Math.floor(random() ** 2 * count));
      const [x, surname, postcode] = [draw(1e6), draw(900), draw(200)];
      const targetOf = (signals) =>
        signals.map((high) => (classes ? `c${+(high !== random() < 0.2)}` : high + random()));
      const labels = { surname: surname.map((at) => `s${at}`), postcode: postcode.map((at) => `p${at}`) };
      const columnsOf = async (y) => {
        const model = await fit({ x, ...labels, y }, { score: 'none' });
        return model.trees[0].questions().map(({ column }) => model.columns[column].name);
      };
      expect(await columnsOf(targetOf(x.map((value) => value > 2e5)))).not.toContain('surname');
      expect((await columnsOf(targetOf(postcode.map((at) => at % 2 === 0))))[0]).toBe('postcode');
    }
  },
);

test('classes past the 256th stay apart', async () => {
  const x = Array.from({ length: 600 }, (_, row) => row >> 1);
  for (const criterion of ['gini', 'entropy']) {
    const model = await fit({ x, y: x.map((value) => `c${value}`) }, { ...PLAIN, criterion });
    expect(leavesOf(model).map(({ counts }) => counts.indexOf(2))).toEqual([...new Set(x)]);
  }
});

test('a few numeric targets get their best split among many columns', async () => {
  for (let seed = 0; seed < 200; seed++) {
    const random = seededRandom(seed);
    const column = (offset = 0) => Array.from({ length: 3 + (seed % 9) }, () => offset + random());
    const names = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'];
    const cells = { ...Object.fromEntries(names.map((name) => [name, column()])), y: column(1000) };
    const nodes = nodesOf(await fit(cells, { ...PLAIN, maxDepth: 1 }));
    const divisions = names.flatMap((name) => twoWayDivisions(recordsOf(cells), name));
    expect(nodes[0].gain).toBeCloseTo(Math.max(...divisions.map((sides) => gain('variance', sides))), 9);
  }
});
