import { answerAt } from '../../../model/answer';
import { classesOf, type Combine, type Model } from '../../../model/model';
import { branchShare } from '../../../model/predictor';
import { SPREAD } from '../../../model/route';
import { segmentName } from '../../../model/segmentNames';
import { questionOf } from '../../../present/conditions';
import { answerLabel, describeSupport } from '../../../present/explain';
import type { CodeExtra } from '../../exportFormats';
import type { Emitter } from '../emitter';
import { headerOf } from '../header';
import { inputsOf } from '../inputs';
import { answerLiteral, choiceOf, emittersFor, leafValues, leavesOf, overruledLeaves } from '../totals';
import type { HelperName, Language, ResultType } from './language';
import { Calls, columnsTable } from './readers';

/** What an export can give for a row. */
type Result = 'prediction' | CodeExtra;

const LINKS = { identity: undefined, exp: 'exponential', logistic: 'logistic', softmax: 'softmax' } as const;
const TEST_HELPERS = ['missing', 'among', 'moment'] as const;
const USAGE = {
  prediction: "Call predict(row) with each column's cell, as the CSV has it or as a typed value.",
  segment: "segment(row) gives the name of the row's leaf.",
  probabilities: "probabilities(row) gives each class's probability.",
};

/** The bodies of the functions that users call, and the definitions that those need. */
interface Plan {
  body: (result: Result) => string[];
  definitions: string[];
}

export function toProgram(model: Model, language: Language, extras: readonly CodeExtra[] = []): string {
  const calls = new Calls(language);
  const emitters = emittersFor(model, language, extras);
  const [{ spreads }] = emitters;
  const plan = model.combine
    ? ensemblePlan(emitters, model.combine, calls)
    : spreads
      ? blendPlan(emitters[0], calls, extras)
      : cascadePlan(emitters[0], language);

  const inputs = inputsOf(model);
  const reads = inputs.length > 0 || model.combine !== undefined;
  const results: Result[] = ['prediction', ...extras];
  const types: Record<Result, ResultType> = {
    prediction: model.task === 'regression' ? 'number' : 'text',
    segment: 'text',
    probabilities: 'rates',
  };
  const entries = results.map((result) =>
    language.entry(result === 'prediction' ? 'predict' : result, types[result], plan.body(result), reads),
  );
  if (reads) calls.name('read');
  const columns = reads ? [columnsTable(calls, inputs)] : [];
  const helpers = withNeeds(calls, [...entries, ...plan.definitions]);
  const usage = [
    ...results.map((result) => USAGE[result]),
    'An absent column, or a cell that cannot be read as training read it, is an error.',
  ];
  const definitions = [
    headerOf(model, inputs, usage, spreads).map(language.comment).join('\n'),
    ...language.preamble(
      inputs,
      helpers,
      spreads ? 0 : model.trees.reduce((most, { size }) => Math.max(most, size), 0),
    ),
    ...entries,
    ...plan.definitions,
    ...Object.entries(language.helpers).flatMap(([name, source]) =>
      helpers.has(name as HelperName) ? source : [],
    ),
    ...columns,
  ];
  return `${definitions.join(language.gap)}\n`;
}

/** The helpers that were used, those that the trees' tests call, and those that any of them calls in turn. */
function withNeeds({ used, language: { helpers } }: Calls, code: string[]): Set<HelperName> {
  const inTests = TEST_HELPERS.filter((name) => code.some((text) => text.includes(`${name}(`)));
  const names = new Set([...used, ...inTests]);
  for (const name of names)
    for (const [word] of helpers[name]?.matchAll(/(?<![.\w])(?:\w+(?=\()|MISSING)/g) ?? [])
      if (Object.hasOwn(helpers, word)) names.add(word as HelperName);
  return names;
}

/** Each row ends in one leaf, so each function is the tree itself. */
function cascadePlan(emitter: Emitter, language: Language): Plan {
  const { model, tree } = emitter;
  const values: Record<Result, (leaf: number) => string> = {
    prediction: (leaf) => answerLiteral(model, language, leaf),
    segment: (leaf) => language.string(segmentName(tree, leaf)),
    probabilities(leaf) {
      const { probabilities } = answerAt(tree, leaf);
      return byClass(model, language, (place) => language.double(probabilities[place]));
    },
  };
  return { body: (result) => emitter.cascade(1, values[result]), definitions: [] };
}

function byClass(model: Model, language: Language, valueAt: (place: number) => string): string {
  return language.mapping(classesOf(model).map((label, place) => [language.string(label), valueAt(place)]));
}

/** Gives a result from the list of numbers that `totals` computes. */
function fromTotals(emitter: Emitter, calls: Calls, totals: string, result: Result): string[] {
  const { model } = emitter;
  const { language } = calls;
  const total = (place: number): string => `totals[${place}]`;
  const lines = [emitter.at(1, language.local('totals', totals))];
  const giving = (value: string): string[] => [...lines, emitter.at(1, language.give(value, true))];
  // Under the logistic link, a number is what would be the second class's probability.
  if (model.task === 'regression') return giving(total(Number(model.combine?.link === 'logistic')));
  if (result === 'probabilities') return giving(byClass(model, language, total));
  const { cutoff, claims } = choiceOf(model, language, total);
  if (cutoff) lines.push(...emitter.guarded(cutoff.test, cutoff.label, 1));
  const best = calls.call('largest', `[${claims.map(({ claim }) => claim).join(', ')}]`);
  return giving(`[${claims.map(({ label }) => label).join(', ')}][${best}]`);
}

function ensemblePlan(emitters: Emitter[], { by, base, outputs, link }: Combine, calls: Calls): Plan {
  const { language } = calls;
  const functions = emitters.map((emitter, index) => {
    const body = emitter.cascade(1, (leaf) => calls.list(leafValues(emitter.tree, leaf)));
    return language.inner(`tree_${index}`, 'numbers', body);
  });
  const trees = calls.lines(emitters.map((_, index) => `[tree_${index}, ${outputs?.[index] ?? 0}]`));
  const raw = calls.call('added', 'row', calls.list(base), String(by === 'mean' ? emitters.length : 1));
  const totals = LINKS[link] ? calls.call(LINKS[link], raw) : raw;
  return {
    body: (result) => fromTotals(emitters[0], calls, totals, result),
    definitions: [
      ...functions,
      `${language.comment('Each tree, and the first output that it adds to.')}\n` +
        language.constant('TREES', trees, '[(row: Cells) => number[], number][]'),
    ],
  };
}

/** Each question is a function that says where the row goes next, so no depth can overflow a stack. */
function blendPlan(emitter: Emitter, calls: Calls, extras: readonly CodeExtra[]): Plan {
  const { model, tree } = emitter;
  const { language } = calls;
  const byLeaf = (
    name: string,
    type: string,
    leaves: number[],
    valueAt: (leaf: number) => string,
  ): string => {
    const lines = leaves.map((leaf) => {
      const note = `Gives ${answerLabel(model, answerAt(tree, leaf))}: ${describeSupport(model, tree, leaf)}`;
      return `${emitter.at(1, `${leaf}: ${valueAt(leaf)},`)}  ${language.comment(note)}\n`;
    });
    return language.constant(name, `{\n${lines.join('')}}`, `Record<number, ${type}>`);
  };
  const leaves = leavesOf(tree);
  const overruled = overruledLeaves(tree);
  const definitions = [
    ...tree.indices().flatMap((node) => question(emitter, language, node)),
    byLeaf('LEAVES', 'number[]', leaves, (leaf) => calls.list(leafValues(tree, leaf))),
  ];
  if (extras.includes('segment'))
    definitions.push(
      byLeaf('SEGMENTS', 'string', leaves, (leaf) => language.string(segmentName(tree, leaf))),
    );
  if (overruled.length > 0)
    definitions.push(
      byLeaf('OVERRULED', 'string', overruled, (leaf) => answerLiteral(model, language, leaf)),
    );
  const body = (result: Result): string[] => {
    const leaf = (): string => calls.call('foremost', 'row');
    if (result === 'segment') return [emitter.at(1, language.give(`SEGMENTS[${leaf()}]`, true))];
    const lines = fromTotals(emitter, calls, calls.call('blend', 'row'), result);
    if (result !== 'prediction' || overruled.length === 0) return lines;
    return [...emitter.guarded(language.has('OVERRULED', leaf()), `OVERRULED[${leaf()}]`, 1), ...lines];
  };
  return { body, definitions };
}

function question(emitter: Emitter, language: Language, node: number): string[] {
  const { model, tree } = emitter;
  const split = tree.split(node);
  if (!split) return [];
  const step = (share: string, child: number): string =>
    `[${share}, ${tree.isLeaf(child) ? '' : 'node_'}${child}]`;
  const children = tree.children(node);
  const shares = children
    .filter((child) => branchShare(tree, child) > 0)
    .map((child) => step(language.double(branchShare(tree, child)), child));
  const ways = [
    ...children.map((child, branch) => ({ branch, next: step('1', child) })),
    { branch: SPREAD, next: shares.join(', ') },
  ].flatMap(({ branch, next }) => {
    const test = emitter.test(split, branch);
    return test ? [{ test, value: `[${next}]` }] : [];
  });
  const body = ways.flatMap(({ test, value }, index) =>
    index < ways.length - 1 ? emitter.guarded(test, value, 1) : [emitter.at(1, language.give(value, true))],
  );
  return [
    `${language.comment(`Asks ${questionOf(model, split)}`)}\n${language.inner(`node_${node}`, 'steps', body)}`,
  ];
}
