import type { Warning } from '../../base/warning';
import { UNNAMED_TARGET, type Combine, type Model, type Origin } from '../../model/model';
import type { TreeNode } from '../../model/node';
import { Tree } from '../../model/tree';
import { TreeWriter } from '../../model/treeWriter';
import type { ColumnSchema } from '../../table/columnSchema';
import { uniqueNames } from '../../table/names';
import type { Reading } from '../../table/reading';
import type { Inputs, Label, LibraryFeature } from './features';
import { Translator, type Question } from './questions';
import { cannotReproduce, checkLimit, damagedModel } from './refusals';

/** A library's binary tree, whose root is node 0. */
export interface SourceTree {
  /** Negative at a leaf. */
  left: ArrayLike<number>;
  right: ArrayLike<number>;
  question(node: number): Question;
  /** Whether a node sends missing values another way than the library does when it has met none. */
  metMissing(node: number): boolean;
  /** The node without its question. */
  figures(node: number): TreeNode & { value: number[] };
}

/** A model as a library's reader finds it. */
export interface SourceModel {
  origin: Origin;
  features: LibraryFeature[];
  /** Absent for regression. */
  classes?: readonly Label[];
  trees: SourceTree[];
  combine?: Combine;
  warnings?: Warning[];
}

/** Reads trees one by one, and stops as soon as they are past the limits. */
export function readTrees<Item>(
  items: readonly Item[],
  read: (item: Item, index: number) => SourceTree,
  width = 1,
): SourceTree[] {
  checkLimit(items.length, 'trees');
  let nodes = 0;
  return items.map((item, index) => {
    const tree = read(item, index);
    checkLimit((nodes += tree.left.length), 'nodes');
    checkLimit(nodes * width, 'nodeValues', 'nodes times classes');
    return tree;
  });
}

/** Makes an ordinary model, in the user's own columns. */
export function assemble(source: SourceModel, inputs: Inputs): Model {
  const { origin, features, classes, combine, warnings = [] } = source;
  checkOutputs(source);
  const translator = new Translator(inputs, features, featuresWithGaps(source.trees));
  const trees = source.trees.map((tree) => treeFrom(tree, translator));
  if (combine?.by === 'sum') trees.forEach(averageUpwards);

  const given = Array.from({ length: inputs.count }, (_, column) => inputs.nameOf({ column }));
  const names = uniqueNames([...given, UNNAMED_TARGET]);
  const used = new Set(features.map(({ column }) => column));
  const columns = given.map((_, column): ColumnSchema => ({
    ...columnOf(names[column], inputs.labels.get(column), translator.missingValue(column)),
    used: used.has(column),
    reason: used.has(column) ? undefined : 'The pipeline drops it.',
  }));
  return {
    task: classes ? 'classification' : 'regression',
    target: columns.length,
    columns: [...columns, columnOf(names[columns.length], classes)],
    trees,
    combine,
    origin: { ...origin, coded: [...inputs.coded].map((column) => names[column]) },
    warnings,
  };
}

function columnOf(name: string, labels: Iterable<Label> | undefined, missingValue?: number): ColumnSchema {
  const reading: Reading = labels
    ? { type: 'category', levels: Array.from(labels, String), exact: areWords(labels) }
    : { type: 'number', missingMarks: missingValue === undefined ? undefined : [String(missingValue)] };
  return { name, ...reading, rounded: labels ? undefined : true, used: false, missing: 0 };
}

/** A library matches text to the letter. Numbers and booleans were parsed first, so 2.0 is 2. */
function areWords(labels: Iterable<Label>): boolean {
  return [...labels].some((label) => typeof label === 'string' && label !== 'True' && label !== 'False');
}

function checkOutputs({ classes, trees, combine }: SourceModel): void {
  if (trees.length === 0) throw damagedModel('it has no trees');
  if (classes && classes.length < 2) throw cannotReproduce('it knows only one class');
  if (!combine) return;
  const { base, outputs = [], link } = combine;
  const wanted = !classes || (link === 'logistic' && classes.length === 2) ? 1 : classes.length;
  const isOutput = (output: number): boolean => Number.isInteger(output) && output >= 0 && output < wanted;
  if (base.length !== wanted || !outputs.every(isOutput))
    throw damagedModel('its trees do not fit its classes');
  if (!base.every(Number.isFinite)) throw damagedModel('its starting value is not a number');
}

function featuresWithGaps(trees: readonly SourceTree[]): Set<number> {
  const features = new Set<number>();
  for (const tree of trees) {
    for (let node = 0; node < tree.left.length; node++) {
      if (tree.left[node] >= 0 && tree.metMissing(node)) features.add(tree.question(node).feature);
    }
  }
  return features;
}

function treeFrom(source: SourceTree, translator: Translator): Tree {
  const { left, right } = source;
  const writer = new TreeWriter(left.length);
  const isReached = new Uint8Array(left.length);
  const pending = [0];
  while (pending.length > 0) {
    const index = pending.pop() as number;
    if (isReached[index] !== 0) throw damagedModel('its nodes do not form a tree');
    isReached[index] = 1;
    const node = source.figures(index);
    if (left[index] >= 0) {
      const { split, flipped } = translator.translate(source.question(index));
      node.split = split;
      if (flipped) pending.push(left[index], right[index]);
      else pending.push(right[index], left[index]);
    } else if (!node.value.every(Number.isFinite)) throw damagedModel("a leaf's value is not a number");
    if (!((node.weight ?? node.samples) >= 0)) throw damagedModel("a node's size is not a count");
    writer.push(node);
  }
  return new Tree(writer.finish());
}

/** Boosters leave stale values above the leaves. This gives each question what its rows get on average. */
function averageUpwards(tree: Tree): void {
  const { value } = tree;
  for (let node = tree.size - 1; node >= 0; node--) {
    if (tree.isLeaf(node)) continue;
    const [first, second] = [node + 1, tree.end[node + 1]];
    const share = tree.weight(first) / (tree.weight(first) + tree.weight(second));
    value[node] = value[second] + (value[first] - value[second]) * (Number.isNaN(share) ? 0.5 : share);
  }
}

/** Whether a bit set of 32-bit words has a category's code. */
export function hasBit(words: ArrayLike<number>, code: number): boolean {
  return code >= 0 && ((words[Math.floor(code / 32)] >>> (code % 32)) & 1) === 1;
}
