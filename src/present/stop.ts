import { OPTIONS, type OptionName } from '../base/options';
import { trainingOf, type Model } from '../model/model';
import type { Stop } from '../model/node';
import { countOf, formatApart, formatFigure, formatNumber } from './numbers';

/** Why a node is a leaf. */
export interface StopWords {
  /** A few words, for a hover card. */
  title: string;
  /** The evidence, in full sentences. */
  detail: string;
  /** The setting that would change it, and a sentence that says how. */
  remedy?: { option: OptionName; text: string };
}

type Evidence = Extract<Stop, { leaves: number }>;

function remedy(option: OptionName, verb: string, rest = 'to let it split'): StopWords['remedy'] {
  return { option, text: `${verb} "${OPTIONS[option].title}" ${rest}.` };
}

const KEEP_BRANCH = remedy('prune', 'Set', 'to none to keep the branch');

/** The figures that a pruning decision weighed, whichever way it went. */
export function describeEvidence(model: Model, evidence: Evidence): string {
  const { reason, leaves, leafError, branchError, penalty } = evidence;
  const branch = countOf(leaves, 'leaf', 'leaves');
  const compare = (measure: string, format: (value: number) => string): string => {
    const [asLeaf, asBranch] = formatApart(leafError, branchError, format);
    return `${measure}: ${asLeaf} as a leaf, ${asBranch} as a branch of ${branch}.`;
  };
  switch (reason) {
    case 'cross-validated':
    case 'cost-complexity': {
      const errors = compare("Its part of the tree's error", formatFigure);
      if (penalty === undefined || leaves < 2) return errors;
      const [saving, price] = formatApart((leafError - branchError) / (leaves - 1), penalty);
      const verdict =
        saving === price
          ? ': exactly the price of a leaf, and a tie goes to the smaller tree'
          : `, and must save more than ${price}`;
      return `${errors} The branch saves ${saving} for each extra leaf${verdict}.`;
    }
    case 'pessimistic':
      return compare('Estimated errors on new rows', formatNumber);
    case 'no-fewer-errors':
      return compare('Wrong training rows', formatNumber);
    case 'reduced-error':
    case 'early-stop':
      return compare(
        model.task === 'regression' ? 'Squared error on validation rows' : 'Wrong validation rows',
        formatNumber,
      );
  }
}

const PRUNED: Record<Evidence['reason'], Omit<StopWords, 'detail'>> = {
  'cross-validated': { title: 'Pruned by cross-validation', remedy: KEEP_BRANCH },
  'cost-complexity': {
    title: 'Pruned by cost-complexity',
    remedy: remedy('ccpAlpha', 'Lower', 'to keep the branch'),
  },
  pessimistic: {
    title: "Pruned on C4.5's error estimate",
    remedy: remedy('confidence', 'Raise', 'to prune less'),
  },
  'no-fewer-errors': { title: 'Pruned: the branch made no fewer errors', remedy: KEEP_BRANCH },
  'reduced-error': { title: 'Pruned on validation rows', remedy: KEEP_BRANCH },
  'early-stop': {
    title: 'Stopped early on validation rows',
    remedy: remedy('prune', 'Set', 'to none to let it split'),
  },
};

export function describeStop(model: Model, stop: Stop): StopWords {
  const { settings } = trainingOf(model);
  const regression = model.task === 'regression';
  switch (stop.reason) {
    case 'pure':
      return { title: 'Pure', detail: `Every row here has the same ${regression ? 'value' : 'class'}.` };
    case 'inseparable':
      return {
        title: 'Cannot be separated',
        detail: 'These rows agree on every column that the tree may use, so no question can tell them apart.',
      };
    case 'empty':
      return {
        title: 'No rows',
        detail: 'No training row came this way, so it predicts as its parent does.',
      };
    case 'no-gain':
      return {
        title: 'No split helps',
        detail: 'No split of these rows gains enough for the algorithm to take it.',
      };
    case 'max-depth':
      return {
        title: 'Depth limit',
        detail: `The tree may ask at most ${countOf(settings.maxDepth ?? 0, 'question')} on the way to a leaf.`,
        remedy: remedy('maxDepth', 'Raise'),
      };
    case 'max-leaves':
      return {
        title: 'Leaf limit',
        detail: `The tree may have at most ${countOf(settings.maxLeaves ?? 1, 'leaf', 'leaves')}, and this split did not fit.`,
        remedy: remedy('maxLeaves', 'Raise'),
      };
    case 'min-samples-split':
      return {
        title: 'Too few rows to split',
        detail: `A node needs ${countOf(settings.minSamplesSplit, 'row')} to be split.`,
        remedy: remedy('minSamplesSplit', 'Lower'),
      };
    case 'min-samples-leaf':
      return {
        title: 'Branches would be too small',
        detail: `No split gives two branches of at least ${countOf(settings.minSamplesLeaf, 'row')} each.`,
        remedy: remedy('minSamplesLeaf', 'Lower'),
      };
    case 'min-gain': {
      const [gain, least] = formatApart(stop.gain, settings.minGain);
      return {
        title: 'Too little gain',
        detail: `The best split gains ${gain}, and a split needs ${least}.`,
        remedy: remedy('minGain', 'Lower'),
      };
    }
    case 'raised':
      return {
        title: 'Raised by pruning',
        detail: "It was a leaf already when C4.5's pruning lifted its subtree and sent it more rows.",
        remedy: remedy('prune', 'Set', 'to none to see the tree as it grew'),
      };
    case 'whole-tree':
      return {
        title: 'Not worth a leaf',
        detail: 'Lookahead compared whole trees, and the best of this size does not split here.',
        remedy: remedy('maxLeaves', 'Raise'),
      };
    case 'by-hand':
      return {
        title: 'Stopped by hand',
        detail: 'An edit made this node a leaf. Grow from here to split it.',
      };
    case 'refreshed':
      return {
        title: 'Kept as a leaf',
        detail:
          'The tree was counted on new data, and its splits stayed. Grow from here to split these rows.',
      };
    case 'below-edit':
      return {
        title: 'Not grown since an edit above',
        detail:
          'An edit above changed which rows come here, and grew the tree no further. Grow from here to split it.',
      };
    default:
      return { ...PRUNED[stop.reason], detail: describeEvidence(model, stop) };
  }
}
