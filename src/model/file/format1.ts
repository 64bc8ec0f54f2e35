import * as v from 'valibot';
import { count } from '../../base/count';
import { columnSchema } from '../../table/columnSchema';
import type { Sizing } from '../training';
import { checked, FORMAT_VERSION, type ModelFile } from './schema';

const figure = v.optional(v.number());
const byClass = v.optional(v.array(v.number()));

/** Only what the migration reads. The present format's schema checks the result. */
const format1Schema = v.looseObject({
  target: count,
  sizing: v.string(),
  options: v.looseObject({ missing: v.optional(v.array(v.string())) }),
  columns: v.array(
    v.looseObject({
      name: v.string(),
      type: columnSchema.entries.type,
      levels: v.optional(v.array(v.string())),
      marks: v.optional(v.array(v.object({ text: v.string(), missing: v.boolean() }))),
    }),
  ),
  nodes: v.array(
    v.object({
      samples: v.number(),
      weight: figure,
      counts: byClass,
      weights: byClass,
      mean: figure,
      impurity: v.number(),
      gain: figure,
      split: v.optional(
        v.object({
          column: count,
          threshold: figure,
          groups: v.optional(v.array(v.array(count))),
          missing: figure,
          otherwise: v.unknown(),
        }),
      ),
      stop: v.optional(v.unknown()),
      raised: v.optional(v.unknown()),
      edited: v.optional(v.unknown()),
      heldOut: v.optional(v.object({ samples: v.number(), error: v.number() })),
    }),
  ),
});

type Format1 = v.InferOutput<typeof format1Schema>;
type Format1Node = Format1['nodes'][number];

/** A file of format 1 as the present format holds it. Nothing else knows of format 1. */
export function fromFormat1(json: unknown): Partial<Record<keyof ModelFile, unknown>> {
  const old = checked(format1Schema, json);
  const { task, columns, warnings, data, options, settings, score, unscored, sizeCurve } = old;
  return {
    formatVersion: FORMAT_VERSION,
    task,
    target: columns.at(old.target)?.name,
    decision: undefined,
    edits: undefined,
    trees: [old.nodes.map((node) => lineOf(node, old))],
    combine: undefined,
    columns: columns.map((column) => columnOf(column, options.missing)),
    warnings,
    training: { data, options, settings, sizing: sizingOf(old.sizing), score, unscored, sizeCurve },
    evaluations: undefined,
    figures: [figuresOf(old.nodes)],
  };
}

/** Format 1 kept the user's marks for missing only in the options, and read <5 as no number. */
function columnOf(column: Format1['columns'][number], given: string[] = []): object {
  const { type, marks = [] } = column;
  const missingMarks = [
    ...new Set([...given, ...marks.flatMap(({ text, missing }) => (missing ? text : []))]),
  ];
  return {
    ...column,
    ...(missingMarks.length > 0 && { missingMarks }),
    ...(type === 'number' && { exact: true }),
  };
}

function lineOf({ split, raised, edited }: Format1Node, { columns }: Format1): object {
  if (!split) return { leaf: true, raised, edited };
  const { threshold, groups, missing, otherwise } = split;
  const column = columns.at(split.column);
  return {
    column: column?.name,
    upTo: threshold,
    groups: groups?.map((group) => group.map((level) => column?.levels?.[level])),
    missing,
    otherwise,
    raised,
    edited,
  };
}

function figuresOf(nodes: Format1Node[]): object {
  const listOf = (
    key: 'samples' | 'weight' | 'counts' | 'weights' | 'mean' | 'impurity',
  ): unknown[] | undefined =>
    nodes[0]?.[key] === undefined ? undefined : nodes.flatMap((node) => node[key]);
  const stops: unknown[] = [];
  return {
    samples: listOf('samples'),
    weight: listOf('weight'),
    counts: listOf('counts'),
    weights: listOf('weights'),
    mean: listOf('mean'),
    impurity: listOf('impurity'),
    gain: nodes.map(({ gain = 0 }) => gain),
    stops,
    stopOfLeaf: nodes.filter(({ split }) => !split).map(({ stop }) => (stop ? stops.push(stop) - 1 : -1)),
    heldOut: nodes.every(({ heldOut }) => heldOut)
      ? {
          samples: nodes.map(({ heldOut }) => heldOut?.samples),
          error: nodes.map(({ heldOut }) => heldOut?.error),
        }
      : undefined,
  };
}

/** Format 1 kept these facts only in a sentence, from a fixed set. */
function sizingOf(sentence: string): Sizing {
  if (sentence.includes('by hand')) return { by: 'hand' };
  if (sentence.includes('too few to prune')) return { by: 'too-few-rows' };
  const numberIn = (pattern: RegExp): number | undefined => {
    const text = pattern.exec(sentence)?.[1];
    return text === undefined ? undefined : Number(text.replaceAll(',', ''));
  };
  const grownLeaves = sentence.includes('root could not be split') ? 1 : numberIn(/Grown to ([\d,]+)/);
  if (grownLeaves === undefined) return { by: 'growing' };
  const folds = sentence.includes('testing each size') ? 1 : numberIn(/(\d+)-fold/);
  return { by: 'pruning', grownLeaves, folds, price: numberIn(/alpha (\S+) chosen/) };
}
