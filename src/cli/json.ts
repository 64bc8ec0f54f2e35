import { importance } from '../assess/score/importance';
import { jsonByLines } from '../base/jsonByLines';
import type { Warning } from '../base/warning';
import { answerAt } from '../model/answer';
import type { Results } from '../model/evaluation';
import { classesOf, trainingOf, type Model } from '../model/model';
import type { Score } from '../model/scoreSchema';
import { segmentName } from '../model/segmentNames';
import type { Tree } from '../model/tree';
import { sizingWords } from '../present/sizing';
import type { Trained } from '../tasks/train';

export function trainingJson(model: Model, timings: Trained['timings']): Iterable<string> {
  const tree = model.trees[0];
  const shares = importance(model);
  return jsonByLines({
    rows: trainingOf(model).data.rows,
    target: model.columns[model.target].name,
    task: model.task,
    classes: model.columns[model.target].levels,
    leaves: tree.leaves[0],
    settings: trainingOf(model).settings,
    sizing: sizingWords(model),
    columns: model.columns.map(({ name, type, used, reason, missing }, column) => {
      return { name, type, used, reason, missing, importance: used ? shares[column] : undefined };
    }),
    score: model.training?.score ? figures(model.training?.score) : null,
    unscored: model.training?.unscored,
    nodes: nodesJson(model, tree),
    warnings: model.warnings,
    timings,
  });
}

export function evaluationJson(
  model: Model,
  { score, skipped, learned, unseen }: Results,
  warnings: Warning[],
): Iterable<string> {
  return jsonByLines({
    target: model.columns[model.target].name,
    ...figures(score),
    skipped,
    learned: learned ?? null,
    unseen,
    warnings,
  });
}

function* nodesJson(model: Model, tree: Tree): Generator<object> {
  for (let index = 0; index < model.trees[0].size; index++) yield nodeJson(model, tree, index);
}

function nodeJson(model: Model, tree: Tree, index: number): object {
  const { samples, weight, counts, impurity, gain, split, stop } = model.trees[0].node(index);
  const { value } = answerAt(tree, index);
  const column = split && model.columns[split.column];
  return {
    depth: tree.depth[index],
    samples,
    weight: weight ?? (model.training?.settings.weightAs && samples),
    counts,
    impurity,
    gain,
    feature: column?.name,
    threshold: split?.threshold,
    categories: split?.groups?.map((group) => group.map((level) => column?.levels?.[level])),
    missingBranch: split?.missing,
    prediction: model.task === 'regression' ? value : classesOf(model)[value],
    segment: split ? undefined : segmentName(tree, index),
    stop: stop?.reason,
    heldOut: tree.heldOutAt(index),
  };
}

/** The score without what only the view's charts need. */
function figures(score: Score): object {
  return { ...score, grid: undefined, rankings: undefined };
}
