import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Contributor } from '../../../src/explain/contributions/contributions';
import { answerAt } from '../../../src/model/answer';
import { answersFor, combineOf, Ensemble, outputBehind } from '../../../src/model/ensemble';
import type { Model } from '../../../src/model/model';
import type { TreeNode } from '../../../src/model/node';
import { branchShare } from '../../../src/model/predictor';
import { SPREAD } from '../../../src/model/route';
import { Tree } from '../../../src/model/tree';
import { fixture, FIXTURES, modelOf, toleranceOf, valuesOf } from './fixtures';

test.each(FIXTURES.filter((each) => each.contributions))(
  "$id has its library's contributions",
  async (each) => {
    const model = await modelOf(each);
    const values = valuesOf(each, model);
    each.contributions?.forEach((byOutput, row) =>
      byOutput.forEach((theirs, output) => {
        const { base, amounts } = new Contributor(model, output).of(values, [row]);
        const scale = Math.max(1, ...theirs.map(Math.abs));
        [...amounts.subarray(0, -1), base].forEach((amount, column) =>
          expect(Math.abs(amount - theirs[column]) / scale).toBeLessThan(toleranceOf(each)),
        );
      }),
    );
  },
);

test.each([
  'newest/pipeline-xgboost.zlib.joblib',
  'newest/lightgbm-categories.booster.txt',
  'newest/forest.zlib.joblib',
])('%s: many rows at once get what each gets alone, and add up to the raw output', async (id) => {
  const model = await modelOf(fixture(id));
  const values = valuesOf(fixture(id), model);
  const output = outputBehind(model, 2);
  const contributor = new Contributor(model, output);
  const [count, width] = [values[0].length, model.columns.length];
  const raw = new Ensemble(model).raw(values, 0, count);
  const many = contributor.of(
    values,
    Array.from({ length: 8000 }, (_, row) => row % count),
  );
  for (let row = 0; row < count; row++) {
    const { base, amounts } = contributor.of(values, [row]);
    amounts.forEach((amount, column) => expect(many.amounts[row * width + column]).toBeCloseTo(amount, 12));
    expect(amounts.reduce((a, b) => a + b, base)).toBeCloseTo(
      raw[row * combineOf(model).base.length + output],
      12,
    );
  }
});

const COLUMNS = 4;

/** Trees of ours: columns asked again, three branches, branches with no rows, and rows that are spread. */
const { branches } = fc.letrec<{ branches: TreeNode[] }>((tie) => ({
  branches: fc.oneof(
    { maxDepth: 5, withCrossShrink: true },
    fc
      .tuple(fc.nat(5), fc.integer({ min: -9, max: 9 }))
      .map(([samples, mean]) => [{ samples, mean, impurity: 0 }]),
    {
      weight: 4,
      arbitrary: fc
        .tuple(
          fc.nat(COLUMNS - 1),
          fc.nat(2),
          fc.constantFrom(0, 1, 'spread' as const),
          tie('branches'),
          tie('branches'),
          tie('branches'),
        )
        .map(([column, threshold, otherwise, ...all]) => {
          const children = all.slice(0, column === 0 ? 3 : 2);
          const samples = children.reduce((total, [top]) => total + top.samples, 0);
          const split =
            column === 0 ? { column, groups: [[0], [1], [2]], otherwise } : { column, threshold, otherwise };
          return [{ samples, mean: threshold, impurity: 0, split }, ...children.flat()];
        }),
    },
  ),
}));

/** The answer when only the columns in the bit set are known. */
function expectedGiven(tree: Tree, row: number[], known: number, node = 0): number {
  if (tree.isLeaf(node)) return answerAt(tree, node).value;
  const branch = known & (1 << tree.column[node]) ? tree.route(node, row[tree.column[node]]) : SPREAD;
  if (branch !== SPREAD) return expectedGiven(tree, row, known, tree.child(node, branch));
  return tree
    .children(node)
    .reduce((total, child) => total + branchShare(tree, child) * expectedGiven(tree, row, known, child), 0);
}

test("our own trees' contributions are Shapley values by their definition", () => {
  const factorial = [1, 1, 2, 6, 24];
  const rows = fc.array(fc.constantFrom(0, 1, 2, 3, NaN), { minLength: COLUMNS, maxLength: COLUMNS });
  fc.assert(
    fc.property(branches, rows, (nodes, row) => {
      const tree = Tree.of(nodes);
      const columns = [...'abcdy'].map((name) => ({ name, type: 'number' as const, used: true, missing: 0 }));
      const model: Model = { task: 'regression', target: COLUMNS, columns, trees: [tree], warnings: [] };
      const values = [...row, NaN].map((value) => Float64Array.of(value));
      const { base, amounts } = new Contributor(model, 0).of(values, [0]);
      expect(base).toBeCloseTo(expectedGiven(tree, row, 0), 10);
      for (let column = 0; column < COLUMNS; column++) {
        let shapley = 0;
        for (let known = 0; known < 2 ** COLUMNS; known++) {
          if (known & (1 << column)) continue;
          const size = known.toString(2).replaceAll('0', '').length;
          const lift = expectedGiven(tree, row, known | (1 << column)) - expectedGiven(tree, row, known);
          shapley += (lift * factorial[size] * factorial[COLUMNS - size - 1]) / factorial[COLUMNS];
        }
        expect(amounts[column]).toBeCloseTo(shapley, 10);
      }
      const forest: Model = {
        ...model,
        trees: [tree, tree],
        combine: { by: 'mean', base: [0], link: 'identity' },
      };
      expect(answersFor(forest, values)(0).value).toBeCloseTo(expectedGiven(tree, row, 2 ** COLUMNS - 1), 10);
    }),
    { seed: 20, numRuns: 300 },
  );
});
