import * as v from 'valibot';
import { InputError } from '../base/errors';
import { jsonByLines } from '../base/jsonByLines';
import type { Split, TreeNode } from './nodeSchema';
import { FORMAT_VERSION, modelSchema, type Model } from './schema';
import { branchCount, valueBranchCount } from './tree';

/** One line for each column and node, so that a diff shows which of them changed. */
export function serializeModel(model: Model): string {
  return [...modelPieces(model)].join('');
}

/** The same text in pieces, to write without holding it all. */
export function modelPieces(model: Model): Iterable<string> {
  const keys = Object.keys(modelSchema.entries) as (keyof Model)[];
  return jsonByLines(Object.fromEntries(keys.map((key) => [key, model[key]])));
}

/** Reads a model file's text, or throws an `InputError` that says what is wrong with it. */
export function parseModel(text: string): Model {
  const json = parseJson(text);
  const header = v.safeParse(v.object({ formatVersion: v.number() }), json);
  if (!header.success) throw new InputError('model', 'This is not a decision tree: it has no formatVersion.');
  if (header.output.formatVersion > FORMAT_VERSION) {
    throw new InputError(
      'model',
      `This tree was saved by a newer version (format ${header.output.formatVersion}; this one reads ` +
        `format ${FORMAT_VERSION}). Update Decision Tree Debugger to open it.`,
    );
  }
  const result = v.safeParse(modelSchema, json, { abortEarly: true });
  if (!result.success) throw damaged(`${v.getDotPath(result.issues[0])}: ${result.issues[0].message}`);
  checkTree(result.output);
  return result.output;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw damaged(text.trim() === '' ? 'it is empty' : `it is not valid JSON (${(error as Error).message})`);
  }
}

function damaged(cause: string): InputError {
  return new InputError('model', `This tree file is damaged: ${cause}.`);
}

function checkTree(model: Model): void {
  const target = model.columns.at(model.target);
  if (!target) throw damaged('its target is not one of its columns');
  if (model.task === 'classification' && !target.levels?.length) throw damaged('its target has no classes');
  if (model.nodes[0].samples === 0) throw damaged('its root has no rows');
  let openBranches = 1;
  model.nodes.forEach((node, index) => {
    if (openBranches === 0) throw damaged(`node ${index} belongs to no branch`);
    const fault = nodeFault(model, node);
    if (fault) throw damaged(`node ${index} ${fault}`);
    openBranches += branchCount(node.split) - 1;
  });
  if (openBranches > 0) throw damaged('a branch leads to no node');
}

function nodeFault(model: Model, node: TreeNode): string | undefined {
  if (model.task === 'regression') {
    if (node.mean === undefined || node.counts) return 'needs a mean and no class counts';
  } else {
    const classCount = model.columns[model.target].levels?.length;
    if (node.counts?.length !== classCount || (node.weights && node.weights.length !== classCount)) {
      return 'needs one count for each class';
    }
  }
  return node.split && splitFault(model, node.split);
}

function splitFault(model: Model, split: Split): string | undefined {
  const column = model.columns.at(split.column);
  if (!column?.used) return 'splits on a column that the tree does not use';
  const { levels } = column;
  if (levels ? split.threshold !== undefined : split.groups)
    return `does not fit the type of "${column.name}"`;
  const grouped = split.groups?.flat() ?? [];
  if (grouped.some((level) => level >= (levels?.length ?? 0))) return 'names a category that does not exist';
  if (new Set(grouped).size < grouped.length) return 'sends a category down two branches';
  const branches = branchCount(split);
  if (branches < 2) return 'has fewer than two branches';
  const pastLast =
    (split.missing ?? 0) > valueBranchCount(split) ||
    (split.otherwise !== 'spread' && split.otherwise >= branches);
  return pastLast ? 'sends rows down a branch that does not exist' : undefined;
}
