import { sum } from '../../base/arrays';
import { InputError } from '../../base/errors';
import { countOf, formatCount } from '../../base/wording';
import { answerAt, CLASS_TIE, overruledTo, stakesOf, weightSharesAt } from '../../model/answer';
import { classesOf, type Model } from '../../model/model';
import type { Tree } from '../../model/tree';
import { CODE_EXTRAS, type CodeExtra } from '../exportFormats';
import { Emitter, type Cascade } from './emitter';
import type { Syntax } from './syntax';

const MOST_ENSEMBLE_NODES = 500_000;

export function extrasOf({ task, combine }: Model): CodeExtra[] {
  return CODE_EXTRAS.filter((extra) => (extra === 'segment' ? !combine : task === 'classification'));
}

const LACKING = {
  segment: 'A segment is a leaf of one tree, and this model has many.',
  probabilities: 'This model predicts a number, so it has no probabilities.',
};

/** An emitter for each tree of a model that code can hold, and that can give these extras. */
export function emittersFor<Target extends Cascade>(
  model: Model,
  syntax: Target,
  extras: readonly CodeExtra[],
): Emitter<Target>[] {
  for (const extra of extras)
    if (!extrasOf(model).includes(extra)) throw new InputError('usage', LACKING[extra]);
  const nodes = sum(model.trees.map(({ size }) => size));
  if (model.combine && nodes > MOST_ENSEMBLE_NODES) {
    const message = `This ensemble has ${countOf(nodes, 'node')}, and code takes up to ${formatCount(MOST_ENSEMBLE_NODES)}.`;
    throw new InputError('model', message);
  }
  const emitters = model.trees.map((tree) => new Emitter(model, syntax, tree));
  if (model.combine && emitters.some(({ spreads }) => spreads))
    throw new InputError(
      'model',
      'An ensemble whose trees spread a row over their branches cannot be exported.',
    );
  return emitters;
}

/** A leaf's class or mean, as a literal. */
export function answerLiteral(model: Model, syntax: Syntax, leaf: number): string {
  const { value } = answerAt(model.trees[0], leaf);
  return model.task === 'regression' ? syntax.double(value) : syntax.string(classesOf(model)[value]);
}

/**
 * What a leaf adds to the totals of a blend or an ensemble: its amount, or its classes' rates, and then their shares
 * by weight if those decide.
 */
export function leafValues(tree: Tree, leaf: number): number[] {
  const { value, probabilities } = answerAt(tree, leaf);
  if (!tree.hasClasses) return [value];
  return decidesByWeight(tree) ? [...probabilities, ...weightSharesAt(tree, leaf)] : probabilities;
}

function decidesByWeight({ decision }: Tree): boolean {
  return decision.ratesByRows === true && !decision.costs;
}

/** `decide` as expressions. Unless the cut-off's test holds, the first of the largest claims wins. */
export interface ClassChoice {
  cutoff?: { test: string; label: string };
  claims: { claim: string; label: string }[];
}

export function choiceOf(model: Model, syntax: Syntax, total: (place: number) => string): ClassChoice {
  const [tree] = model.trees;
  const { focus, costs, cutoff } = tree.decision;
  const labels = classesOf(model).map(syntax.string);
  const stakes = costs && stakesOf(costs);
  const claims = labels.map((label, place) => ({
    label,
    claim: stakes
      ? `${syntax.double(stakes[place])} * ${total(place)}`
      : total(decidesByWeight(tree) ? labels.length + place : place),
  }));
  if (cutoff === undefined || focus === undefined) return { claims };
  return {
    cutoff: { test: `${total(focus)} >= ${syntax.double(cutoff)} - ${CLASS_TIE}`, label: labels[focus] },
    claims: claims.length > 1 ? claims.toSpliced(focus, 1) : claims,
  };
}

export function leavesOf(tree: Tree): number[] {
  return tree.indices().filter((node) => tree.isLeaf(node));
}

export function overruledLeaves(tree: Tree): number[] {
  return leavesOf(tree).filter((leaf) => overruledTo(tree, leaf) !== undefined);
}
