import { sum } from '../base/arrays';
import { answerAt, decide, type Answer } from './answer';
import { splitColumns, type Combine, type Model } from './model';
import { listAt } from './nodeArrays';
import { canPack, fillSlots, LANES, PackedTree } from './packedTrees';
import { Predictor } from './predictor';
import type { Tree } from './tree';

/** Enough rows to be worth bringing a tree into the cache for, and few enough to stay there themselves. */
const BLOCK_ROWS = 1024;

/** How a model's trees make its raw outputs. One tree answers for itself. */
export function combineOf({ combine, trees }: Model): Combine {
  return combine ?? { by: 'mean', base: new Array<number>(trees[0].width).fill(0), link: 'identity' };
}

/** What each of a tree's nodes adds to the raw outputs: `tree.width` numbers, from `output` on. */
function termsOf(model: Model, index: number): { output: number; terms: Float64Array } {
  const tree = model.trees[index];
  const { by, outputs } = combineOf(model);
  const terms = tree.arrays.value?.slice() ?? answersOf(tree);
  if (by === 'mean') for (let at = 0; at < terms.length; at++) terms[at] /= model.trees.length;
  return { output: outputs?.[index] ?? 0, terms };
}

/** One tree's part in one raw output. */
export interface Term {
  /** Among the model's trees. */
  index: number;
  tree: Tree;
  /** By node: what it adds. */
  values: Float64Array;
}

/** The trees that add to a raw output, in order. */
export function termsFor(model: Model, output: number): Term[] {
  return model.trees.flatMap((tree, index) => {
    const part = output - (model.combine?.outputs?.[index] ?? 0);
    if (part < 0 || part >= tree.width) return [];
    const { terms } = termsOf(model, index);
    const values = new Float64Array(tree.size);
    for (let node = 0; node < tree.size; node++) values[node] = terms[node * tree.width + part];
    return { index, tree, values };
  });
}

/** The raw output that explains an answer: the only one, the second of two classes, or else the answer's class. */
export function outputBehind(model: Model, answer: number): number {
  const outputs = combineOf(model).base.length;
  return outputs > 2 ? answer : outputs - 1;
}

function answersOf(tree: Tree): Float64Array {
  const answers = new Float64Array(tree.value.length);
  for (let node = 0; node < tree.size; node++) {
    const { value, probabilities } = answerAt(tree, node);
    answers.set(tree.hasClasses ? probabilities : [value], node * tree.width);
  }
  return answers;
}

/** Adds up a model's trees for many rows at once. */
export class Ensemble {
  private readonly base: number[];
  private readonly columns: number[];
  private readonly members: { tree: Tree; packed?: PackedTree; output: number; terms: Float64Array }[];

  constructor(model: Model) {
    this.base = combineOf(model).base;
    this.columns = splitColumns(model);
    const slotOf = new Int32Array(model.columns.length);
    this.columns.forEach((column, place) => (slotOf[column] = 2 * place));
    const levelCounts = model.columns.map(({ levels }) => levels?.length ?? 0);
    const tables = new Map<number[][], Uint8Array>();
    this.members = model.trees.map((tree, index) => ({
      tree,
      packed: canPack(tree, 2 * this.columns.length)
        ? new PackedTree(tree, slotOf, levelCounts, tables)
        : undefined,
      ...termsOf(model, index),
    }));
  }

  /** The outputs before the link, row by row. `values` is by the model's column. */
  raw(values: readonly Float64Array[], from: number, to: number): Float64Array {
    const { base, columns } = this;
    const raw = new Float64Array((to - from) * base.length);
    for (let at = 0; at < raw.length; at++) raw[at] = base[at % base.length];
    const width = 2 * columns.length + 1;
    const leaves = new Int32Array(Math.min(BLOCK_ROWS, LANES * Math.ceil((to - from) / LANES)));
    const slots = new Float64Array(leaves.length * width);
    for (let start = from; start < to; start += BLOCK_ROWS) {
      const count = Math.min(BLOCK_ROWS, to - start);
      columns.forEach((column, place) =>
        fillSlots(slots, width, 2 * place, values[column].subarray(start, start + count)),
      );
      for (const { tree, packed, output, terms } of this.members) {
        const totals = raw.subarray((start - from) * base.length + output);
        if (packed) {
          packed.descend(slots, width, leaves);
          addTerms(totals, base.length, terms, tree.width, packed.nodes, leaves.subarray(0, count));
        } else addSpreadTerms(totals, base.length, terms, tree, values, start, count);
      }
    }
    return raw;
  }
}

function addTerms(
  totals: Float64Array,
  outputs: number,
  terms: Float64Array,
  width: number,
  nodes: Int32Array,
  leaves: Int32Array,
): void {
  for (let part = 0; part < width; part++) {
    for (let row = 0, at = part; row < leaves.length; row++, at = (at + outputs) | 0)
      totals[at] += terms[(Math.imul(nodes[leaves[row]], width) + part) | 0];
  }
}

/** The slow way, for a tree that is huge, has many branches to a question, or spreads rows. */
function addSpreadTerms(
  totals: Float64Array,
  outputs: number,
  terms: Float64Array,
  tree: Tree,
  values: readonly Float64Array[],
  start: number,
  count: number,
): void {
  const predictor = new Predictor(tree);
  for (let row = 0; row < count; row++) {
    for (const { leaf, share } of predictor.predict((column) => values[column][start + row]).arrivals) {
      for (let part = 0; part < tree.width; part++)
        totals[row * outputs + part] += share * terms[leaf * tree.width + part];
    }
  }
}

const LINKS: Record<Combine['link'], (raw: number[]) => number[]> = {
  identity: (raw) => raw,
  exp: (raw) => raw.map(Math.exp),
  logistic: (raw) => raw.map((margin) => 1 / (1 + Math.exp(-margin))),
  softmax(raw) {
    const largest = raw.reduce((most, margin) => Math.max(most, margin));
    const powers = raw.map((margin) => Math.exp(margin - largest));
    const total = sum(powers);
    return powers.map((power) => power / total);
  },
};

/** What a model says for these raw outputs. */
export function answerOfRaw(model: Model, raw: number[]): Answer {
  const link = model.combine?.link ?? 'identity';
  const linked = LINKS[link](raw);
  if (model.task === 'regression') return { value: linked[0], probabilities: [] };
  const probabilities = link === 'logistic' ? [1 - linked[0], linked[0]] : linked;
  return { value: decide(model.trees[0].decision, probabilities), probabilities };
}

/** Answers rows for any model, most quickly in their order. `values` is by the model's column. */
export function answersFor(model: Model, values: readonly Float64Array[]): (row: number) => Answer {
  if (!model.combine) {
    const predictor = new Predictor(model.trees[0]);
    let current = 0;
    const valueOf = (column: number): number => values[column][current];
    return (row) => ((current = row), predictor.predict(valueOf));
  }
  const ensemble = new Ensemble(model);
  const outputs = model.combine.base.length;
  const rowCount = values.reduce((most, { length }) => Math.max(most, length), 0);
  const blocks: (Float64Array | undefined)[] = [];
  return (row) => {
    const block = Math.floor(row / BLOCK_ROWS);
    const from = block * BLOCK_ROWS;
    const raw = (blocks[block] ??= ensemble.raw(
      values,
      from,
      Math.max(row + 1, Math.min(rowCount, from + BLOCK_ROWS)),
    ));
    return answerOfRaw(model, listAt(raw, row - from, outputs));
  };
}
