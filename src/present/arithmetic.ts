import type { Rival } from '../explain/types';
import { trainingOf, type Model } from '../model/model';
import { classWeightsOf, weightOf, type Split, type TreeNode } from '../model/node';
import type { CriterionName } from '../model/training';
import { branchLabel } from './conditions';
import { CRITERION_NAMES } from './explain';
import { countOf, formatCount, formatFigure, formatNumber } from './numbers';

/** A sum to check by hand. Each term but the first starts with its sign, so a line may break between any two. */
export interface Sum {
  label: string;
  terms: string[];
  result: string;
}

/** A formula, and the sums that apply it to a node. */
export interface Step {
  title: string;
  formula: string;
  sums: Sum[];
  note?: string;
}

/** A split and the nodes that it makes: the tree's own, or a rival. */
export type Division = Pick<Rival, 'gain' | 'branches' | 'ratio'> & { split: Split };

/** Nobody checks more than this by hand, and a category can have thousands of branches. */
const MOST_TERMS = 30;

const IMPURITY_FORMULAS: Record<CriterionName, string> = {
  gini: '1 − Σ p², where p is each class’s share',
  entropy: '−Σ p·log₂ p, in bits, where p is each class’s share',
  error: '1 − the largest class’s share',
  variance: 'Σ (value − mean)² ÷ rows',
};

interface Term {
  text: string;
  value: number;
}

interface Branch {
  label: string;
  node: TreeNode;
}

/** Terms after their sign, with any past the limit added up into one. */
function signed(sign: '+' | '−', terms: readonly Term[]): string[] {
  const rest = terms.slice(MOST_TERMS);
  const texts = terms.slice(0, MOST_TERMS).map(({ text }) => text);
  if (rest.length > 0) {
    texts.push(`${formatFigure(total(rest))} (${countOf(rest.length, 'more term')})`);
  }
  return texts.map((text, at) => (at === 0 && sign === '+' ? text : `${sign} ${text}`));
}

function total(terms: readonly Term[]): number {
  return terms.reduce((sum, { value }) => sum + value, 0);
}

/** Weights can be far below one, where a count's two decimals would not do. */
function amount(weight: number): string {
  return Number.isInteger(weight) ? formatCount(weight) : formatNumber(weight);
}

function share(part: number, whole: number): string {
  return `(${amount(part)}/${amount(whole)})`;
}

function entropyTerms(parts: readonly number[], whole: number): Term[] {
  return parts.map((part) => ({
    text: `${share(part, whole)}·log₂${share(part, whole)}`,
    value: (part / whole) * Math.log2(whole / part),
  }));
}

function impurityTerms(criterion: CriterionName, node: TreeNode): string[] {
  const whole = weightOf(node);
  const parts = classWeightsOf(node).filter((part) => part > 0);
  switch (criterion) {
    case 'gini': {
      const squares = parts.map((part) => ({ text: `${share(part, whole)}²`, value: (part / whole) ** 2 }));
      return ['1', ...signed('−', squares)];
    }
    case 'entropy':
      return signed('−', entropyTerms(parts, whole));
    case 'error':
      return ['1', `− ${share(Math.max(...parts), whole)}`];
    case 'variance':
      return [formatNumber(node.impurity * whole), `÷ ${amount(whole)}`];
  }
}

function weightedTerms(
  parent: TreeNode,
  branches: readonly Branch[],
  figure: (node: TreeNode) => number,
): Term[] {
  return branches.map(({ node }) => ({
    text: `${share(weightOf(node), weightOf(parent))}·${formatFigure(figure(node))}`,
    value: (weightOf(node) / weightOf(parent)) * figure(node),
  }));
}

function added(label: string, terms: readonly Term[]): Sum {
  return { label, terms: signed('+', terms), result: formatFigure(total(terms)) };
}

function leftOut(branches: readonly Branch[]): string | undefined {
  const rest = branches.length - MOST_TERMS;
  return rest > 0 ? `And so on for ${countOf(rest, 'more branch', 'more branches')}.` : undefined;
}

function impurityStep(criterion: CriterionName, parent: TreeNode, branches: readonly Branch[]): Step {
  const sums = [{ label: 'This node', node: parent }, ...branches.slice(0, MOST_TERMS)].map(
    ({ label, node }) => ({
      label,
      terms: impurityTerms(criterion, node),
      result: formatFigure(node.impurity),
    }),
  );
  const title = CRITERION_NAMES[criterion];
  return { title, formula: IMPURITY_FORMULAS[criterion], sums, note: leftOut(branches) };
}

function gainStep(parent: TreeNode, branches: readonly Branch[], gain: number): Step {
  const mean = added(
    'Weighted mean',
    weightedTerms(parent, branches, (node) => node.impurity),
  );
  const terms = [formatFigure(parent.impurity), `− ${mean.result}`];
  return {
    title: 'Gain',
    formula: 'this node’s impurity − the branches’ weighted mean',
    sums: [mean, { label: 'Gain', terms, result: formatFigure(gain) }],
  };
}

function divergenceTerms(parent: TreeNode, node: TreeNode): Term[] {
  const [whole, parentWhole, parentParts] = [weightOf(node), weightOf(parent), classWeightsOf(parent)];
  return classWeightsOf(node).flatMap((part, label) => {
    if (part === 0) return [];
    const [p, q] = [share(part, whole), share(parentParts[label], parentWhole)];
    const value = (part / whole) * Math.log2((part * parentWhole) / (whole * parentParts[label]));
    return [{ text: `${p}·log₂(${p}/${q})`, value }];
  });
}

function divergenceStep(parent: TreeNode, branches: readonly Branch[]): Step {
  const mean = weightedTerms(parent, branches, (node) => total(divergenceTerms(parent, node)));
  return {
    title: 'The same gain, as KL divergence',
    formula: 'Σ p·log₂(p/q), where p is a class’s share of the branch and q its share of this node',
    sums: [
      ...branches.slice(0, MOST_TERMS).map(({ label, node }) => added(label, divergenceTerms(parent, node))),
      added('Weighted mean, which is the gain', mean),
    ],
    note: leftOut(branches),
  };
}

/** A variance's squares cannot be checked without the rows, but the gain can, from the means alone. */
function meansStep(parent: TreeNode, branches: readonly Branch[]): Step {
  const { mean = 0 } = parent;
  const less = `${mean < 0 ? '+' : '−'} ${formatNumber(Math.abs(mean))}`;
  const terms = branches.map(({ node }) => ({
    text: `${share(weightOf(node), weightOf(parent))}·(${formatNumber(node.mean ?? 0)} ${less})²`,
    value: (weightOf(node) / weightOf(parent)) * ((node.mean ?? 0) - mean) ** 2,
  }));
  return {
    title: 'The same gain, from the means',
    formula: 'Σ branch’s share·(branch’s mean − this node’s mean)²',
    sums: [added('Gain', terms)],
  };
}

function ratioStep(parent: TreeNode, branches: readonly Branch[], ratio: NonNullable<Rival['ratio']>): Step {
  const { adjustedGain, penalty, splitInformation, gainRatio, knownShare } = ratio;
  const whole = weightOf(parent);
  const hasMissing = knownShare < 1 - 1e-12;
  const parts = branches.map(({ node }) => weightOf(node) * knownShare);
  if (hasMissing) parts.push(whole * (1 - knownShare));

  const knownGain = formatFigure((adjustedGain + penalty) / knownShare);
  const adjustments = [hasMissing ? `${share(whole * knownShare, whole)}·${knownGain}` : knownGain];
  if (penalty > 0) adjustments.push(`− ${formatFigure(penalty)}`);
  const [adjusted, information] = [formatFigure(adjustedGain), formatFigure(splitInformation)];
  const notes = [
    hasMissing &&
      'The gain is measured on the rows that have a value, and scaled by their share. The other rows count as one more branch in the split information.',
    penalty > 0 && 'The price of trying many cuts, log₂(cuts) ÷ rows, is taken off the gain.',
  ].filter(Boolean);
  return {
    title: 'Gain ratio',
    formula: 'gain ÷ split information, which is the entropy of the branch sizes',
    sums: [
      ...(notes.length > 0 ? [{ label: 'Adjusted gain', terms: adjustments, result: adjusted }] : []),
      { label: 'Split information', terms: signed('−', entropyTerms(parts, whole)), result: information },
      { label: 'Gain ratio', terms: [adjusted, `÷ ${information}`], result: formatFigure(gainRatio) },
    ],
    note: notes.join(' ') || undefined,
  };
}

/** A node's impurity and, given a split of it, that split's gain, with the counts filled in. */
export function arithmeticOf(model: Model, parent: TreeNode, division?: Division): Step[] {
  const { criterion } = trainingOf(model).settings;
  if (weightOf(parent) === 0) return [];
  if (!division) return [impurityStep(criterion, parent, [])];
  const branches = division.branches
    .map((node, branch) => ({ label: branchLabel(model, division.split, branch), node }))
    .filter(({ node }) => weightOf(node) > 0);
  const steps = [impurityStep(criterion, parent, branches), gainStep(parent, branches, division.gain)];
  if (division.ratio) steps.push(ratioStep(parent, branches, division.ratio));
  if (criterion === 'entropy') steps.push(divergenceStep(parent, branches));
  if (criterion === 'variance') steps.push(meansStep(parent, branches));
  return steps;
}
