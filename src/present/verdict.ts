import type { NodeReport, Rival } from '../explain/types';
import { trainingOf, type Model } from '../model/model';
import { branchCount, sameSplit, type Split, type TreeNode } from '../model/node';
import type { Settings } from '../model/training';
import type { Tree } from '../model/tree';
import { branchLabel, listOf } from './conditions';
import { countOf, formatApart, formatFigure, formatNumber, formatPercent } from './numbers';

/** What the algorithm ranks a column by. */
export function meritOf(rival: Rival): number {
  return rival.ratio?.gainRatio ?? rival.gain;
}

export function measureOf(model: Model): string {
  return model.training?.settings.algorithm === 'c45' ? 'gain ratio' : 'gain';
}

/** "≤ 2.45", "Red", "3 branches". */
export function describeSplit(model: Model, split: Split): string {
  const branches = branchCount(split);
  return branches > 2 && split.groups ? `${branches} branches` : branchLabel(model, split, 0);
}

export function whyRuledOut(model: Model, report: NodeReport, rival: Rival): string | undefined {
  const rows = countOf(model.training?.settings.minSamplesLeaf ?? 1, 'row');
  switch (rival.ruledOut) {
    case undefined:
      return undefined;
    case 'constant':
      return 'it has one value here';
    case 'too-few-rows':
      return model.training?.settings.algorithm === 'c45' && model.columns[rival.column].type !== 'category'
        ? 'no cut leaves enough rows on both sides'
        : `it has no two branches of ${rows} or more`;
    case 'no-gain':
      return 'it gains nothing';
    case 'cut-penalty':
      return `its gain does not cover the price of trying many cuts, ${formatFigure(rival.ratio?.penalty ?? 0)}`;
    case 'below-average-gain': {
      const [gain, average] = formatApart(rival.ratio?.adjustedGain ?? rival.gain, report.averageGain ?? 0);
      return `its gain, ${gain}, is below the average, ${average}`;
    }
    case 'within-chance':
      return 'it leads by memorising its many labels, which new rows would not follow';
    case 'not-monotone':
      return 'each of its splits would break the order of a monotone column';
    case 'many-levels':
      return 'it has too many categories for so few rows';
  }
}

const TIE_BREAKS: Record<Settings['ties'], string> = {
  'first-column': 'A tie goes to the first column.',
  'widest-gap': 'A tie goes to the widest gap round the cut, then to the first column.',
};

function describeContest(model: Model, { rivals }: NodeReport, best: Rival): string {
  const nameOf = (rival: Rival): string => model.columns[rival.column].name;
  const named = (standing: Rival['standing']): string[] =>
    rivals.filter((rival) => rival.standing === standing).map(nameOf);
  const [ties, close] = [named('tie'), named('near-tie')];
  const [measure, merit] = [measureOf(model), formatFigure(meritOf(best))];
  if (ties.length > 0) {
    const names = listOf([nameOf(best), ...ties], 'and', 4);
    return `${names} tie for the highest ${measure}, ${merit}. ${TIE_BREAKS[trainingOf(model).settings.ties]}`;
  }
  const outdone = rivals.some((rival) => rival.ruledOut && meritOf(rival) > meritOf(best));
  const lead = `${nameOf(best)} has the highest ${measure}${outdone ? ' of the columns allowed' : ''}, ${merit}.`;
  if (close.length === 0) return lead;
  return `${lead} ${listOf(close, 'and', 3)} ${close.length > 1 ? 'come' : 'comes'} within 5% of it.`;
}

/** Why a split can differ from the one that the search picks for the node's rows now. */
function whyDifferent(model: Model, tree: Tree, index: number): string {
  const above = tree.lineage(index).map((node): TreeNode => tree.node(node));
  if (tree.node(index).note?.edited) return 'This split was set by hand.';
  if (above.some((node) => node.note?.raised)) {
    return 'This split was chosen on fewer rows, before pruning raised its branch.';
  }
  const { prune, algorithm } = trainingOf(model).settings;
  if (algorithm === 'lookahead')
    return 'This is not the split with the highest gain: lookahead chose it for what follows it.';
  return prune === 'reduced-error' || prune === 'early-stop'
    ? 'This split was chosen without the validation rows.'
    : 'This split is not the one that the search picks for these rows.';
}

/** The outcome of the split search at a node, in a sentence or two. */
export function verdictOf(model: Model, tree: Tree, index: number, report: NodeReport): string {
  const { split, gain = 0 } = tree.node(index);
  const best = report.rivals.find((rival) => rival.standing === 'best');
  const contest = best ? describeContest(model, report, best) : 'No column offers a split that is allowed.';
  if (!split || sameSplit(split, best?.split)) return contest;
  return `${whyDifferent(model, tree, index)} It gains ${formatFigure(gain)}. In the search, ${contest.replace(/^No /, 'no ')}${describeGreedy(model, tree.leaves[index], report)}`;
}

function describeGreedy({ task }: Model, leaves: number, { greedy }: NodeReport): string {
  if (!greedy) return '';
  const isClass = task === 'classification';
  const [theirs, ours] = formatApart(
    greedy.greedyError,
    greedy.error,
    isClass ? formatPercent : formatNumber,
  );
  const outcome = isClass
    ? `gets ${theirs} of these rows wrong`
    : `leaves an RMSE of ${theirs} on these rows`;
  return ` With up to ${countOf(leaves, 'leaf', 'leaves')}, always taking the highest gain ${outcome}, against ${ours} here.`;
}
