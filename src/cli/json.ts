import type { Evaluation } from '../assess/score/evaluate';
import { importance } from '../assess/score/importance';
import { jsonByLines } from '../base/jsonByLines';
import type { Warning } from '../base/warning';
import { answerAt } from '../model/answer';
import type { Model } from '../model/schema';
import type { Score } from '../model/scoreSchema';
import { classesOf, Tree } from '../model/tree';
import type { Trained } from '../tasks/train';

export function trainingJson(model: Model, timings: Trained['timings']): Iterable<string> {
  const tree = new Tree(model.nodes);
  const shares = importance(model);
  return jsonByLines({
    rows: model.data.rows,
    target: model.columns[model.target].name,
    task: model.task,
    classes: model.columns[model.target].levels,
    leaves: tree.leaves[0],
    settings: model.settings,
    sizing: model.sizing,
    columns: model.columns.map(({ name, type, used, reason, missing }, column) => {
      return { name, type, used, reason, missing, importance: used ? shares[column] : undefined };
    }),
    score: model.score ? figures(model.score) : null,
    unscored: model.unscored,
    nodes: nodesJson(model, tree),
    warnings: model.warnings,
    timings,
  });
}

export function evaluationJson(
  model: Model,
  { score, skipped }: Evaluation,
  warnings: Warning[],
): Iterable<string> {
  return jsonByLines({ target: model.columns[model.target].name, ...figures(score), skipped, warnings });
}

function* nodesJson(model: Model, tree: Tree): Generator<object> {
  for (let index = 0; index < model.nodes.length; index++) yield nodeJson(model, tree, index);
}

function nodeJson(model: Model, tree: Tree, index: number): object {
  const { samples, weight, counts, impurity, gain, split, stop, heldOut } = model.nodes[index];
  const { value } = answerAt(tree, index);
  const column = split && model.columns[split.column];
  return {
    depth: tree.depth[index],
    samples,
    weight,
    counts,
    impurity,
    gain,
    feature: column?.name,
    threshold: split?.threshold,
    categories: split?.groups?.map((group) => group.map((level) => column?.levels?.[level])),
    missingBranch: split?.missing,
    prediction: model.task === 'regression' ? value : classesOf(model)[value],
    stop: stop?.reason,
    heldOut,
  };
}

/** The score without the grid, which only the view's plot needs. */
function figures(score: Score): object {
  return { ...score, grid: undefined };
}
