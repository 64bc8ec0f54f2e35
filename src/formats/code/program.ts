import { answerAt } from '../../model/answer';
import { classesOf, type Model } from '../../model/model';
import { branchShare } from '../../model/predictor';
import { SPREAD } from '../../model/route';
import { questionOf } from '../../present/conditions';
import { answerLabel, describeSupport } from '../../present/explain';
import type { ColumnSchema } from '../../table/columnSchema';
import { Emitter, type Cascade } from './emitter';

/** A language with functions. Its texts are whole top-level definitions. */
export interface Language extends Cascade {
  typing: Record<ColumnSchema['type'], string>;
  usage: string[];
  /** What separates top-level definitions. */
  gap: string;
  /** Imports and types. */
  preamble: (emitter: Emitter) => string[];
  /** The function that every type of column needs, then each type's own. */
  helpers: Record<'missing' | ColumnSchema['type'], string>;
  predict: (body: string, regression: boolean) => string;
  /** For a tree that spreads rows: one node's function, a leaf's constant, and the loop that joins them. */
  node: (name: string, body: string) => string;
  constant: (name: string, value: string) => string;
  pair: (share: string, next: string) => string;
  blend: (width: number, regression: boolean) => string;
}

export function toProgram(model: Model, language: Language): string {
  const emitter = new Emitter(model, language);
  const regression = model.task === 'regression';
  const { helpers } = language;
  // A column that is only tested for being missing needs no helper for its type.
  const compared = model.trees[0]
    .questions()
    .flatMap((split) =>
      split.groups || split.threshold !== undefined ? [helpers[model.columns[split.column].type]] : [],
    );
  const definitions = [
    emitter.header(language.typing, language.usage).join('\n'),
    ...language.preamble(emitter),
    ...(emitter.spreads
      ? spreadingDefinitions(emitter, language)
      : [language.predict(emitter.cascade(1).join('\n'), regression)]),
    ...new Set(compared),
    ...(emitter.inputs.length > 0 ? [helpers.missing] : []),
  ];
  return `${definitions.join(language.gap)}\n`;
}

/** Each question is a function that says where the row goes next, so no depth can overflow a stack. */
function spreadingDefinitions(emitter: Emitter, language: Language): string[] {
  const { model, tree } = emitter;
  const { double, comment, constant } = language;
  const regression = model.task === 'regression';
  const classes = classesOf(model);
  const nameOf = (node: number): string => (tree.split(node) ? `node_${node}` : `LEAF_${node}`);
  const constants = regression ? [] : [constant('CLASSES', `[${classes.map(language.string).join(', ')}]`)];
  const functions: string[] = [];

  tree.indices().forEach((node) => {
    const split = tree.split(node);
    if (!split) {
      const answer = answerAt(tree, node);
      const values = (regression ? [answer.value] : answer.probabilities).map(double).join(', ');
      const note = comment(`Gives ${answerLabel(model, answer)}: ${describeSupport(tree, node)}`);
      constants.push(`${constant(nameOf(node), `[${values}]`)}  ${note}`);
      return;
    }
    const children = tree.children(node);
    const shares = children
      .filter((child) => branchShare(tree, child) > 0)
      .map((child) => language.pair(double(branchShare(tree, child)), nameOf(child)));
    const ways = [
      ...children.map((child, branch) => ({ branch, next: language.pair('1', nameOf(child)) })),
      { branch: SPREAD, next: shares.join(', ') },
    ].flatMap(({ branch, next }) => {
      const test = emitter.test(split, branch);
      return test ? [{ test, value: `[${next}]` }] : [];
    });
    const body = ways.flatMap(({ test, value }, index) =>
      index < ways.length - 1 ? emitter.guarded(test, value, 1) : [emitter.at(1, language.give(value, true))],
    );
    const question = comment(`Asks ${questionOf(model, split)}`);
    functions.push(`${question}\n${language.node(nameOf(node), body.join('\n'))}`);
  });
  return [language.blend(regression ? 1 : classes.length, regression), constants.join('\n'), ...functions];
}
