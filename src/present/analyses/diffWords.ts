import type { ScoreChange } from '../../assess/inUse/changedRows';
import type { ChangeKind } from '../../assess/inUse/diff';
import { countOf } from '../../base/wording';
import type { Model } from '../../model/model';
import { listOf } from '../conditions';
import { formatCount, formatNumber, formatPercent } from '../numbers';
import { classColour, NEUTRAL_COLOUR } from '../palette';
import { METRICS } from '../scores';
import {
  colouredBy,
  findingList,
  namedKey,
  sizeLine,
  type AnalysisOf,
  type Finding,
  type Findings,
  type Overlay,
} from './analysis';
import { type WordedChange, type WordedGroup } from './wordedDiff';

type DiffAnalysis = AnalysisOf<'diff'>;

const COLOURS = {
  Moved: classColour(0),
  Added: classColour(2),
  Removed: classColour(4),
  Replaced: classColour(3),
  'New answer': classColour(1),
};

const KINDS: Record<ChangeKind, { key: keyof typeof COLOURS; mark: string; noun: [string, string?] }> = {
  replaced: { key: 'Replaced', mark: '⇄ replaced', noun: ['replaced split'] },
  added: { key: 'Added', mark: '+ added', noun: ['added split'] },
  removed: { key: 'Removed', mark: '− split removed', noun: ['removed split'] },
  moved: { key: 'Moved', mark: '↔ cut moved', noun: ['moved cut'] },
  regrouped: { key: 'Moved', mark: '↔ regrouped', noun: ['regrouping'] },
  rerouted: { key: 'Moved', mark: '↔ default branch', noun: ['new default branch', 'new default branches'] },
  answer: { key: 'New answer', mark: '≠ new answer', noun: ['new answer'] },
};

function scoreSentence({ metric, before, after, interval, beyondLuck }: ScoreChange): string {
  const { name, format } = METRICS[metric];
  const signed = (amount: number): string =>
    (amount > 0 ? '+' : '') + (metric === 'r2' ? format(amount) : (100 * amount).toFixed(1));
  const range = `${interval.map(signed).join(' to ')}${metric === 'r2' ? '' : ' points'}`;
  const luck = beyondLuck ? `${after > before ? 'better' : 'worse'} by more than luck` : 'within luck';
  return `Its ${name} goes from ${format(before)} to ${format(after)}, which is ${luck} (95% interval ${range}).`;
}

function changeFinding(model: Model, { sentence, rule, rows, node, tree }: WordedChange): Finding {
  const place = node === 0 ? 'At the root' : `Where ${rule}`;
  return {
    title: sentence,
    detail:
      (model.combine ? `Tree ${tree + 1}. ` : '') +
      place +
      (rows === undefined ? '' : ` (${countOf(rows, 'row')})`),
    node: tree === 0 ? node : undefined,
    rows: tree === 0 ? { node } : undefined,
  };
}

function groupFinding(
  { rule, rows, before, after, better, worse, node }: WordedGroup,
  group: number,
): Finding {
  const isClass = typeof before === 'string';
  const [from, to] = [before, after].map((answer) =>
    typeof answer === 'string' ? answer : formatNumber(answer),
  );
  const outcome = isClass
    ? `: ${formatCount(better)} now right, ${formatCount(worse)} now wrong`
    : `: ${formatCount(better)} nearer, ${formatCount(worse)} further`;
  return {
    title: rule ?? `From ${from} to ${to}`,
    figure: countOf(rows, 'row'),
    detail: `${from} → ${to}${better + worse > 0 ? outcome : ''}`,
    node,
    rows: { group },
  };
}

export function diffFindings(model: Model, diff: DiffAnalysis): Findings {
  const { changes, earlier, onFile, file } = diff;
  const [sizeBefore, size] = diff.sizes;
  const counts = Object.entries(KINDS).flatMap(([kind, { noun }]) => {
    const count = changes.filter((change) => change.kind === kind).length;
    return count > 0 ? countOf(count, ...noun) : [];
  });
  if (diff.combinedOtherwise)
    counts.push(
      size.trees === sizeBefore.trees
        ? 'another base or link'
        : `${countOf(size.trees, 'tree')} in place of ${sizeBefore.trees}`,
    );
  const leaves =
    size.leaves === sizeBefore.leaves
      ? ''
      : ` Leaves: ${formatCount(sizeBefore.leaves)} → ${formatCount(size.leaves)}.`;
  const verdict = [
    diff.same
      ? `The same questions and answers as ${earlier}.`
      : `Since ${earlier}: ${listOf(counts, 'and')}.${leaves}`,
    onFile &&
      `On ${file}, the answer changes for ${formatCount(onFile.changedRows)} of ${countOf(onFile.rows, 'row')} ` +
        `(${formatPercent(onFile.changedRows / onFile.rows)}).`,
    onFile?.scores && onFile.changedRows > 0 && scoreSentence(onFile.scores),
  ];
  // A retraining shifts every mean a little, and those should not bury the questions.
  const [answers, splits] = [true, false].map((wanted) =>
    changes.filter(({ kind }) => (kind === 'answer') === wanted),
  );
  const listed = (title: string, some: WordedChange[]): Findings['lists'] =>
    findingList(title, some, (change) => changeFinding(model, change));
  const groups = findingList('Rows whose answer changes', onFile?.groups ?? [], groupFinding);
  return {
    name: 'Changes',
    variation: `Compare their answers on ${onFile ? 'another' : 'a'} file…`,
    verdict: verdict.filter(Boolean).join(' '),
    lists: [
      ...listed('Splits', splits),
      ...groups.map((list) => ({ ...list, total: onFile?.groupCount ?? 0 })),
      ...listed('Answers', answers),
    ],
    notes: diff.isSeen
      ? [`One of the two learned from rows of ${file}, which flatters its score. Compare them on new rows.`]
      : [],
  };
}

export function diffOverlay({ trees: [tree] }: Model, { changes, same }: DiffAnalysis): Overlay | undefined {
  if (!same && changes.length === 0) return undefined;
  const own = changes.filter((change) => change.tree === 0);
  const changeAt = new Map(own.map((change) => [change.node, change]));
  const keys = new Array<keyof typeof COLOURS | undefined>(tree.size);
  for (const { kind, node } of own) {
    // What hangs from a new question is new too.
    if (kind === 'added' || kind === 'replaced') keys.fill('Added', node, tree.end[node]);
    keys[node] = KINDS[kind].key;
  }
  const colourOf = (node: number): string => (keys[node] ? COLOURS[keys[node]] : NEUTRAL_COLOUR);
  return {
    colouring: colouredBy(tree, namedKey({ ...COLOURS, Unchanged: NEUTRAL_COLOUR }), colourOf),
    linesAt(node) {
      const change = changeAt.get(node);
      const rows = [sizeLine(tree, node)];
      if (!change) return keys[node] ? [...rows, '+ new'] : rows;
      const isSameQuestion = change.kind === 'regrouped' || change.kind === 'rerouted';
      return [...rows, KINDS[change.kind].mark, ...(isSameQuestion ? [] : [`was ${change.was}`])];
    },
    marked: own.filter(({ kind }) => kind !== 'answer' || tree.hasClasses).map(({ node }) => node),
  };
}
