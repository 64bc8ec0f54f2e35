// Which splits are luck, and which columns matter.
import type { ColumnImportance, Permutation } from '../../assess/inUse/permutation';
import type { SplitStability } from '../../assess/inUse/stability';
import { countOf } from '../../base/wording';
import type { Model } from '../../model/model';
import type { Split } from '../../model/node';
import { listOf, questionOf } from '../conditions';
import { formatCount, formatFigure, formatPercent, formatPlace } from '../numbers';
import { classColour, NEUTRAL_COLOUR } from '../palette';
import { ruleTo } from '../rule';
import {
  colouredBy,
  findingList,
  namedKey,
  sizeLine,
  type AnalysisOf,
  type Findings,
  type Overlay,
} from './analysis';

/** A split is shaky unless most resamples make it, and firm if nearly all do. */
const SHAKY_UP_TO = 0.5;
const FIRM_FROM = 0.8;
const FIRMNESS = {
  'Firm: 80% or more': classColour(0),
  Likely: classColour(5),
  'Shaky: half or less': classColour(1),
};
const MATTERS = { Matters: classColour(0), 'No clear effect': classColour(1) };

function isShaky({ share }: SplitStability): boolean {
  return share <= SHAKY_UP_TO;
}

function cutRange(model: Model, { node, cuts }: SplitStability): string | undefined {
  const column = model.columns[model.trees[0].column[node]];
  const ends = cuts && new Set([cuts[0], cuts[2]].map((cut) => formatPlace(column, cut)));
  return ends && `cut ${[...ends].join(' to ')}`;
}

/** What resamples did in place of a split, the commonest first. */
function otherwise(model: Model, { rivals, unsplit }: SplitStability): string[] {
  return [
    ...rivals.map(({ column, share }) => ({ name: model.columns[column].name, share })),
    { name: 'no split', share: unsplit },
  ]
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share)
    .map(({ name, share }) => `${name} ${formatPercent(share)}`);
}

export function stabilityFindings(
  model: Model,
  { splits, resamples, byGroup }: AnalysisOf<'stability'>,
): Findings {
  const [tree] = model.trees;
  const [firm, shaky] = [splits.filter(({ share }) => share >= FIRM_FROM), splits.filter(isShaky)];
  const topDown = splits.toSorted((a, b) => tree.depth[a.node] - tree.depth[b.node]);
  return {
    name: 'Stability',
    verdict:
      splits.length === 0
        ? 'The tree has no split to test.'
        : `Of ${countOf(splits.length, 'split')}, ${formatCount(firm.length)} firm, ` +
          `${formatCount(splits.length - firm.length - shaky.length)} likely and ${formatCount(shaky.length)} shaky.`,
    lists: findingList('How often each column wins its node', topDown, (split) => {
      const others = otherwise(model, split);
      return {
        title: questionOf(model, tree.split(split.node) as Split),
        figure: formatPercent(split.share),
        detail: [
          split.node === 0 ? 'At the root' : `Where ${ruleTo(model, tree, split.node)}`,
          cutRange(model, split),
          others.length > 0 && `otherwise ${others.join(', ')}`,
        ]
          .filter(Boolean)
          .join('; '),
        alarm: isShaky(split) ? 'shaky' : undefined,
        node: split.node,
        rows: { node: split.node },
      };
    }),
    notes: [
      `Each question was chosen anew on ${resamples} random halves of the ${byGroup ? 'groups' : 'rows'} that reach it. ` +
        'A winner that did no good on the other half counts as no split. Eight in ten cuts fell in the range given.',
      ...(model.training?.settings.algorithm === 'lookahead'
        ? ['Each is judged alone, so one that only prepares the next looks shaky.']
        : []),
    ],
  };
}

export function stabilityOverlay(model: Model, { splits }: AnalysisOf<'stability'>): Overlay {
  const [tree] = model.trees;
  const splitAt = new Map(splits.map((split) => [split.node, split]));
  // All that hangs from a shaky split rests on it.
  const faded = new Uint8Array(tree.size);
  for (const split of splits)
    if (isShaky(split) && !faded[split.node]) faded.fill(1, split.node + 1, tree.end[split.node]);
  const [firm, likely, shaky] = Object.values(FIRMNESS);
  const colourOf = (node: number): string => {
    const split = splitAt.get(node);
    return !split ? NEUTRAL_COLOUR : isShaky(split) ? shaky : split.share >= FIRM_FROM ? firm : likely;
  };
  const colouring = colouredBy(tree, namedKey(FIRMNESS), colourOf, (node) => splitAt.get(node)?.share);
  return {
    colouring: {
      ...colouring,
      flowOf: (node) => colourOf(tree.parent[node]),
    },
    linesAt(node) {
      const split = splitAt.get(node);
      if (!split) return [sizeLine(tree, node)];
      const other = otherwise(model, split).at(0);
      return [
        `wins ${formatPercent(split.share)}`,
        cutRange(model, split) ?? [],
        other ? `else ${other}` : [],
      ].flat();
    },
    isFaded: (node) => faded[node] === 1,
    marked: [],
  };
}

const LOSSES: Record<Permutation['metric'], { title: string; format: (loss: number) => string }> = {
  accuracy: {
    title: 'Points of accuracy lost',
    format: (loss) => (Math.round(1000 * loss) / 10 + 0).toFixed(1),
  },
  r2: { title: 'R² lost', format: (loss) => formatFigure(Math.round(1000 * loss) / 1000) },
  brier: { title: 'Brier score added', format: (loss) => (Math.round(1e4 * loss) / 1e4 + 0).toFixed(4) },
};

export function importanceFindings(
  model: Model,
  { columns, asked, metric, rows, refits, file, learned }: AnalysisOf<'importance'>,
): Findings {
  const { title, format } = LOSSES[metric];
  const namesOf = (some: ColumnImportance[]): string[] =>
    some.map(({ column }) => model.columns[column].name);
  const tested = columns.filter(
    ({ interval, column }) => interval[0] < interval[1] || asked.includes(column),
  );
  const own = tested.filter(({ column }) => asked.includes(column));
  const [clear, idle] = [true, false].map((wanted) => own.filter(({ matters }) => matters === wanted));
  const unused = namesOf(columns.filter((each) => !tested.includes(each)));
  const source = file === undefined ? countOf(rows, 'unseen row') : `${countOf(rows, 'row')} of ${file}`;
  return {
    name: 'Importance',
    variation: `Measure on ${file ? 'another' : 'a labelled'} file…`,
    verdict:
      (clear.length > 0
        ? `On ${file ?? 'unseen rows'}, the model relies on ${listOf(namesOf(clear), 'and', 6)}.`
        : `On ${file ?? 'unseen rows'}, no column clearly matters.`) +
      (idle.length > 0 ? ` It also splits on ${listOf(namesOf(idle), 'and', 4)}, to no clear effect.` : ''),
    lists: findingList(
      `${title} when a column is shuffled`,
      tested,
      ({ column, loss, interval, impurityShare }) => {
        const node = model.trees[0].column.indexOf(column);
        return {
          title: model.columns[column].name,
          figure: format(loss),
          detail: `${interval[0] < interval[1] ? `95% interval ${interval.map(format).join(' to ')}` : 'no answer changed'}; ${node < 0 && refits > 0 ? 'only the stand-in trees ask it' : `${formatPercent(impurityShare)} of the impurity removed in training`}`,
          ...(node >= 0 && { node, rows: { node } }),
        };
      },
    ),
    notes: [
      ...(unused.length > 0 ? [`Never asked: ${listOf(unused, 'and', 8)}.`] : []),
      ...(learned ? [`Left out, since the tree learned from them: ${countOf(learned, 'row')}.`] : []),
      ...(file && learned === undefined
        ? ['Whether the model learned from any of these rows cannot be told.']
        : []),
      `Each column was shuffled among ${source}.` +
        (refits > 0
          ? ` This tree has seen every row, so ${countOf(refits, 'tree')} trained in the same way without them stood in for it.`
          : ''),
    ],
  };
}

export function importanceOverlay(
  { trees: [tree] }: Model,
  { columns, metric }: AnalysisOf<'importance'>,
): Overlay {
  const ofColumn = new Map(columns.map((each) => [each.column, each]));
  const at = (node: number): ColumnImportance | undefined => ofColumn.get(tree.column[node]);
  const colourOf = (node: number): string => {
    const found = at(node);
    return !found ? NEUTRAL_COLOUR : MATTERS[found.matters ? 'Matters' : 'No clear effect'];
  };
  const colouring = colouredBy(
    tree,
    namedKey(MATTERS),
    colourOf,
    (node) => at(node) && (at(node)?.loss ?? 0) / columns[0].loss,
  );
  const unit = { accuracy: ' points', r2: ' of R²', brier: ' Brier' }[metric];
  return {
    colouring: {
      ...colouring,
      flowOf: () => NEUTRAL_COLOUR,
    },
    linesAt(node) {
      const found = at(node);
      const rows = [sizeLine(tree, node)];
      return found
        ? [found.matters ? `worth ${LOSSES[metric].format(found.loss)}${unit}` : 'no clear effect', ...rows]
        : rows;
    },
    marked: [],
  };
}
