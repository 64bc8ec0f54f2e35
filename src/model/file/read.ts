import * as v from 'valibot';
import { InputError } from '../../base/errors';
import { quote } from '../../base/wording';
import { classesOf, type Model } from '../model';
import type { Tree } from '../tree';
import { fromFormat1 } from './format1';
import { checked, damaged, fileSchema, FORMAT_VERSION, type ModelFile } from './schema';
import { TreeReader } from './treeReader';
import { leafAt } from './write';

/** Reads a model file's text, of any released format, or throws an `InputError` that says what is wrong with it. */
export function parseModel(text: string): Model {
  const json = parseJson(text);
  const header = v.safeParse(v.object({ formatVersion: v.number() }), json);
  if (!header.success) throw new InputError('model', 'This is not a decision tree: it has no formatVersion.');
  const { formatVersion } = header.output;
  if (formatVersion > FORMAT_VERSION) {
    throw new InputError(
      'model',
      `This tree was saved by a newer version (format ${formatVersion}; this one reads ` +
        `up to format ${FORMAT_VERSION}). Update Decision Tree Debugger to open it.`,
    );
  }
  return modelOf(checked(fileSchema, formatVersion === 1 ? fromFormat1(json) : json));
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw damaged(text.trim() === '' ? 'it is empty' : `it is not valid JSON (${(error as Error).message})`);
  }
}

function modelOf(file: ModelFile): Model {
  const { task, columns, combine, training, origin, warnings } = file;
  if (new Set(columns.map(({ name }) => name)).size < columns.length)
    throw damaged('two columns have one name');
  const target = columns.findIndex(({ name }) => name === file.target);
  if (target < 0) throw damaged('its target is not one of its columns');
  const classCount = columns[target].levels?.length ?? 0;
  if ((task === 'classification') !== classCount > 0) throw damaged(`its target does not fit ${task}`);
  if (file.figures.length !== file.trees.length) throw damaged('it needs figures for each tree');
  if (file.trees.length > 1 && !combine) throw damaged('it does not say how its trees combine');

  const { decision } = file;
  if (
    (decision?.focus ?? -1) >= classCount ||
    [decision?.costs, decision?.classWeights].some((list) => list && list.length !== classCount)
  )
    throw damaged('its decision does not fit its classes');
  if (decision?.cutoff !== undefined && decision.focus === undefined)
    throw damaged('its cut-off is for no class');

  const reader = new TreeReader(columns, classCount, training !== undefined);
  const trees = file.trees.map((lines, tree) => reader.read(lines, file.figures[tree], decision));
  const model: Model = {
    task,
    target,
    columns,
    trees,
    combine,
    training,
    edits: file.edits,
    origin,
    warnings,
    evaluations: file.evaluations,
  };
  trees.forEach((tree, index) => {
    if (!fitsOutputs(model, tree, index)) throw damaged(`its nodes' figures do not fit ${task}`);
    file.trees[index].forEach(({ leaf }, node) => {
      if (typeof leaf === 'string' && leaf !== leafAt(model, tree, node))
        throw damaged(`node ${node} answers ${quote(leaf)}, which its figures do not`);
    });
  });
  return model;
}

function fitsOutputs(model: Model, tree: Tree, index: number): boolean {
  const { combine } = model;
  if (!combine) return (tree.hasClasses ? tree.width : 0) === classesOf(model).length;
  const outputs = combine.link === 'logistic' ? 1 : classesOf(model).length || 1;
  if (combine.base.length !== outputs) return false;
  return combine.outputs ? tree.width === 1 && combine.outputs[index] < outputs : tree.width === outputs;
}
