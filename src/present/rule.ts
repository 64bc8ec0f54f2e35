import type { Model } from '../model/model';
import type { Tree } from '../model/tree';
import { conditionInto, describeCondition, type Condition } from './conditions';
import type { CutDetail } from './numbers';

function both(outer: Condition, inner: Condition): Condition {
  const allowed = outer.levels && new Set(outer.levels);
  return {
    column: outer.column,
    low: tighter(Math.max, outer.low, inner.low),
    high: tighter(Math.min, outer.high, inner.high),
    levels: inner.levels?.filter((level) => allowed?.has(level) ?? true) ?? outer.levels,
    except: outer.except && inner.except && [...new Set([...outer.except, ...inner.except])],
    values: outer.values && inner.values,
    missing: outer.missing && inner.missing,
  };
}

function tighter(pick: (a: number, b: number) => number, a?: number, b?: number): number | undefined {
  return a === undefined || b === undefined ? (a ?? b) : pick(a, b);
}

/** A node's conditions, given its parent's. There is one for each column, in order of first use. */
export function narrowedTo(tree: Tree, node: number, above: readonly Condition[]): readonly Condition[] {
  const next = conditionInto(tree, node);
  return next ? narrowedBy(above, next) : above;
}

export function narrowedBy(above: readonly Condition[], next: Condition): readonly Condition[] {
  const index = above.findIndex((condition) => condition.column === next.column);
  return index < 0 ? [...above, next] : above.with(index, both(above[index], next));
}

export function conditionsTo(tree: Tree, node: number): readonly Condition[] {
  return tree.lineage(node).reduce<readonly Condition[]>((above, step) => narrowedTo(tree, step, above), []);
}

/** With every category that it names, and a cut that is free of rounding noise. */
export function conditionInFull(model: Model, condition: Condition): string {
  return describeCondition(model, condition, condition.levels ? 'exact' : 'plain');
}

/** Conditions joined by "and", with brackets round any that has an "or" of its own. */
export function describeRule(
  model: Model,
  conditions: readonly Condition[],
  detail?: CutDetail | 'full',
): string {
  if (conditions.length === 0) return 'every row';
  return conditions
    .map((condition) => {
      const text =
        detail === 'full' ? conditionInFull(model, condition) : describeCondition(model, condition, detail);
      const hasOr =
        (condition.values && condition.missing) ||
        (detail === 'full' && !!condition.levels && text.includes(' or '));
      return conditions.length > 1 && hasOr ? `(${text})` : text;
    })
    .join(' and ');
}

/** The rule that leads to a node, with ranges and category sets merged. */
export function ruleTo(model: Model, tree: Tree, node: number, detail?: CutDetail | 'full'): string {
  return describeRule(model, conditionsTo(tree, node), detail);
}

/** The same, as one line for each column; none for the root. */
export function ruleLines(model: Model, tree: Tree, node: number, detail?: CutDetail): string[] {
  return conditionsTo(tree, node).map((condition) => describeCondition(model, condition, detail));
}
