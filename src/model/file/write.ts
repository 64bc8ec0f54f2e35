import * as v from 'valibot';
import { InputError } from '../../base/errors';
import { fieldLines, Lines, Verbatim } from '../../base/jsonByLines';
import { answerAt } from '../answer';
import { editRecordSchema } from '../editRecord';
import { classesOf, type Model } from '../model';
import { ABSENT } from '../nodeArrays';
import { trainingSchema } from '../training';
import type { Tree } from '../tree';
import { savedColumns } from './keptColumns';
import {
  fileSchema,
  FORMAT_VERSION,
  writtenCut,
  type ModelFile,
  type NodeLine,
  type SavedFigures,
} from './schema';

/** Deeper nodes line up with this level, or a chain's file would grow with the square of its length. */
const DEEPEST_INDENT = 12;
/** A longer file could not be read back, since its text must fit in one string. */
const MOST_CHARACTERS = 500e6;
const NUMBERS_PER_PIECE = 4096;

export function serializeModel(model: Model): string {
  return [...modelPieces(model)].join('');
}

/**
 * The text in pieces, to write without holding it all. The questions come first, a line each, and the figures last,
 * a line for each kind, so that a diff shows a moved cut apart from the counts that follow from it.
 */
export function* modelPieces(model: Model): Generator<string> {
  const { task, target, trees, combine, warnings, training } = model;
  const columns = savedColumns(model);
  const { entries } = fileSchema;
  const file: Record<keyof ModelFile, unknown> = {
    formatVersion: FORMAT_VERSION,
    task,
    target: columns[target].name,
    decision: v.parse(entries.decision, trees[0].arrays.decision),
    trees: new Lines(
      '[]',
      trees.map((tree) => new Lines('[]', nodeLines(model, tree))),
    ),
    // A schema puts keys in its own order, so that a model's text does not depend on where its parts came from.
    combine: v.parse(entries.combine, combine),
    columns: new Lines('[]', v.parse(entries.columns, columns)),
    warnings: new Lines('[]', v.parse(entries.warnings, warnings)),
    training: training && fieldLines(v.parse(trainingSchema, training)),
    edits: model.edits && new Lines('[]', v.parse(v.array(editRecordSchema), model.edits)),
    origin: model.origin,
    evaluations: model.evaluations && new Lines('[]', model.evaluations.map(fieldLines)),
    figures: new Lines('[]', trees.map(figureLines)),
  };
  let length = 0;
  for (const piece of fieldLines(file).pieces()) {
    if ((length += piece.length) > MOST_CHARACTERS) {
      throw new InputError(
        'usage',
        `This tree is too large to save: its file would pass ${MOST_CHARACTERS / 1e6} MB. Limit its depth or leaves, or let it be pruned.`,
      );
    }
    yield piece;
  }
  yield '\n';
}

function* nodeLines(model: Model, tree: Tree): Generator<Verbatim> {
  for (let node = 0; node < tree.size; node++) {
    const line = {
      ...(questionAt(model, tree, node) ?? { leaf: leafAt(model, tree, node) }),
      ...tree.arrays.notes[node],
    };
    yield new Verbatim(['  '.repeat(Math.min(DEEPEST_INDENT, tree.depth[node])) + JSON.stringify(line)]);
  }
}

function questionAt({ columns }: Model, tree: Tree, node: number): NodeLine | undefined {
  const split = tree.split(node);
  if (!split) return undefined;
  const { threshold, groups, missing, otherwise } = split;
  const column = columns[split.column];
  return {
    column: column.name,
    upTo: threshold === undefined ? undefined : writtenCut(threshold, column),
    groups: groups?.map((group) => group.map((level) => (column.levels as string[])[level])),
    missing,
    otherwise,
  };
}

/** What a leaf's line says of its answer. */
export function leafAt(model: Model, tree: Tree, node: number): string | true {
  return tree.hasClasses ? classesOf(model)[answerAt(tree, node).value] : true;
}

function figureLines({ arrays, stats, heldOut }: Tree): Lines {
  const { column, detail, value } = arrays;
  // In order of use, so that equal trees are equal text, however they were put together.
  const places = new Map<number, number>();
  const stopOfLeaf = detail
    .filter((_, node) => column[node] === ABSENT)
    .map((stop) => (stop === ABSENT ? stop : (places.get(stop) ?? places.set(stop, places.size).size - 1)));
  const figures: Record<keyof SavedFigures, unknown> = {
    samples: numberList(stats.samples),
    weight: numberList(stats.weight),
    counts: numberList(stats.counts),
    weights: numberList(stats.weights),
    mean: numberList(stats.mean),
    impurity: numberList(stats.impurity),
    gain: numberList(stats.gain),
    value: numberList(value),
    stops: [...places.keys()].map((stop) => arrays.stops[stop]),
    stopOfLeaf: numberList(stopOfLeaf),
    heldOut:
      heldOut &&
      fieldLines({
        samples: numberList(heldOut.samples),
        error: numberList(heldOut.error),
        totals: numberList(heldOut.totals),
      }),
  };
  return fieldLines(figures);
}

function numberList(numbers: Float64Array | Int32Array | undefined): Verbatim | undefined {
  return numbers && new Verbatim(numberPieces(numbers));
}

function* numberPieces(numbers: Float64Array | Int32Array): Generator<string> {
  for (let from = 0; from < numbers.length; from += NUMBERS_PER_PIECE) {
    const text = JSON.stringify(Array.from(numbers.subarray(from, from + NUMBERS_PER_PIECE)));
    yield (from === 0 ? '[' : ',') + text.slice(1, -1);
  }
  yield ']';
}
