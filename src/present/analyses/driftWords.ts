import { NOTABLE_PSI, type ColumnDrift, type Shares } from '../../assess/inUse/columnDrift';
import type { RateShift } from '../../assess/inUse/drift';
import type { Bin } from '../../assess/inUse/reference';
import type { Warning } from '../../base/warning';
import { countOf, quoteSome } from '../../base/wording';
import { answerAt } from '../../model/answer';
import type { Model } from '../../model/model';
import type { Split } from '../../model/node';
import { segmentName } from '../../model/segmentNames';
import type { ColumnSchema } from '../../table/columnSchema';
import { branchCondition, listOf, questionOf } from '../conditions';
import { answerTitle, classTitle } from '../explain';
import { formatFigure, formatNumber, formatPercent, formatPlace } from '../numbers';
import { classColour, NEUTRAL_COLOUR } from '../palette';
import { ruleTo } from '../rule';
import {
  findingList,
  namedKey,
  type AnalysisOf,
  type Finding,
  type Findings,
  type Overlay,
  type RowPick,
} from './analysis';

type DriftAnalysis = AnalysisOf<'drift'>;

const COLOURS = {
  'Parts from training': classColour(4),
  'Rate moved': classColour(7),
  'More rows': classColour(1),
  'Fewer rows': classColour(0),
};
/** Below a parting, a node is coloured if its share has changed by this factor. */
const NOTABLE_RATIO = 1.25;

function shift({ before, after }: Shares, format = formatPercent): string {
  return `${format(before)} → ${format(after)}`;
}

function binLabel(column: ColumnSchema, { low, high, label, fromLow }: Bin): string {
  if (column.levels) return label ?? 'any other';
  const [from, to] = [low, high].map((edge) => (edge === undefined ? undefined : formatPlace(column, edge)));
  if (!from) return to ? `${fromLow ? '<' : '≤'} ${to}` : 'any value';
  return to ? `${from} to ${to}` : `${fromLow ? '≥' : '>'} ${from}`;
}

/** Then against now, in a phrase. */
function spreadWords(column: ColumnSchema, { bins, now }: ColumnDrift): string {
  if (column.levels && bins.length === 1) return 'too many labels, so only its gaps are compared';
  const { min, max } = column.histogram ?? {};
  if (column.levels || !now || min === undefined || max === undefined) {
    const most = bins.reduce((a, b) =>
      Math.abs(b.after - b.before) > Math.abs(a.after - a.before) + 1e-12 ? b : a,
    );
    return `${binLabel(column, most)} ${shift(most)}`;
  }
  const range = (low: number, high: number): string =>
    `${formatPlace(column, low)} to ${formatPlace(column, high)}`;
  const [before, after] = [column.profile?.median, now.median];
  const medians =
    before === undefined || after === undefined
      ? ''
      : `median ${shift({ before, after }, (value) => formatPlace(column, value))}, `;
  return `${medians}range ${range(min, max)} → ${range(now.min, now.max)}`;
}

function columnWords(column: ColumnSchema, found: ColumnDrift): string {
  const { strangers = 0, newLabels = [], missing } = found;
  const strange = column.levels ? `with a new category, such as ${quoteSome(newLabels)}` : 'out of range';
  return [
    spreadWords(column, found),
    ...(strangers > 0 ? [`${countOf(strangers, 'row')} ${strange}`] : []),
    ...(missing.before + missing.after > 0 ? [`missing ${shift(missing)}`] : []),
  ].join('; ');
}

/** The rows that show best what has become of a column. */
function tellingRows({ column, signs, bins }: ColumnDrift): RowPick {
  const rises = bins.map(({ before, after }) => after - before);
  const part =
    signs[0] === 'gaps'
      ? 'missing'
      : signs[0] === 'range' || signs[0] === 'categories'
        ? 'strangers'
        : undefined;
  return { column, part: part ?? rises.indexOf(Math.max(...rises)) };
}

function columnFinding(model: Model, found: ColumnDrift, isAsked: boolean): Finding {
  const { column, signs, psi, bins, missing } = found;
  const schema = model.columns[column];
  const excuse = schema.type === 'date' && !isAsked ? 'new rows have other dates' : 'within chance';
  const bars = [
    ...bins.map((bin, part) => ({ ...bin, label: binLabel(schema, bin), rows: { column, part } })),
    { ...missing, label: 'missing', rows: { column, part: 'missing' as const } },
  ];
  return {
    title: schema.name,
    figure: `PSI ${formatFigure(Math.round(psi * 1000) / 1000)}`,
    detail:
      columnWords(schema, found) + (signs.length === 0 && psi >= NOTABLE_PSI ? `; no alarm: ${excuse}` : ''),
    alarm: signs.length > 0 ? 'drifted' : undefined,
    rows: tellingRows(found),
    bars: bars.filter(({ before, after }) => before + after > 0),
  };
}

function partingFinding(model: Model, shares: number[], node: number): Finding {
  const [tree] = model.trees;
  const split = tree.split(node) as Split;
  const branches = tree.children(node).map((child) => ({
    child,
    before: tree.stats.samples[child] / tree.stats.samples[node],
    after: shares[child] / shares[node],
  }));
  const most = branches.reduce((a, b) => (b.after - b.before > a.after - a.before ? b : a));
  return {
    title: node === 0 ? `At the root: ${questionOf(model, split)}` : `Where ${ruleTo(model, tree, node)}`,
    detail: `${branchCondition(model, split, tree.branch[most.child])}: ${shift(most)} of the rows there`,
    node,
    rows: { node: most.child },
  };
}

function rateWords(model: Model, { label, before, after = NaN }: RateShift): string {
  if (label === undefined) return `mean ${shift({ before, after }, formatNumber)}`;
  return `${classTitle(model, label)} ${shift({ before, after })}`;
}

export function driftFindings(model: Model, drift: DriftAnalysis): Findings {
  const { columns, shares = [], partings, rates, rows, file } = drift;
  const [tree] = model.trees;
  const asked = new Set(drift.asked);
  const nameOf = (column: number): string => model.columns[column].name;
  const drifted = columns.filter(({ signs }) => signs.length > 0).map(({ column }) => nameOf(column));
  const moved = rates?.filter((rate) => rate.moved) ?? [];
  const empty = tree
    .indices()
    .filter((node) => tree.isLeaf(node) && shares[node] === 0 && tree.stats.samples[node] > 0);
  const signs = [
    drifted.length > 0 && `${listOf(drifted, 'and', 5)} ${drifted.length > 1 ? 'have' : 'has'} shifted.`,
    partings.length > 0 && `Rows part from training at ${countOf(partings.length, 'question')}.`,
    partings.length > 0 &&
      empty.length > 0 &&
      !model.combine &&
      `${empty.length} of ${tree.leaves[0]} leaves ${empty.length > 1 ? 'get' : 'gets'} no rows.`,
    moved.length > 0 &&
      `The ${tree.hasClasses ? 'rate' : 'mean'} has moved in ${countOf(moved.length, 'segment')}.`,
  ];
  const list = (title: string, keeps: (column: number) => boolean): Findings['lists'] =>
    findingList(
      title,
      columns.filter(({ column }) => keeps(column)),
      (found) => columnFinding(model, found, asked.has(found.column)),
    );
  const others = columns
    .filter(({ column }) => !asked.has(column) && column !== model.target)
    .sort((a, b) => Math.sign(b.signs.length) - Math.sign(a.signs.length));
  return {
    name: 'Drift',
    verdict: [`${drift.drifted ? 'Drift' : 'No drift'} in the ${countOf(rows, 'row')} of ${file}.`, ...signs]
      .filter(Boolean)
      .join(' '),
    lists: [
      ...list('Columns that the model relies on', (column) => asked.has(column)),
      ...findingList('Where the rows first part from training', partings, (node) =>
        partingFinding(model, shares, node),
      ),
      ...findingList('Segments that moved', moved, (rate) => ({
        title: `${segmentName(tree, rate.node)}: ${ruleTo(model, tree, rate.node)}`,
        detail: rateWords(model, rate),
        node: rate.node,
        rows: { node: rate.node },
      })),
      ...list('Target', (column) => column === model.target),
      ...findingList('Other columns', others, (found) =>
        columnFinding(model, found, asked.has(found.column)),
      ),
    ],
    notes: [
      ...(drift.skipped > 0
        ? [`Left out for having no target, as in training: ${countOf(drift.skipped, 'row')}.`]
        : []),
      ...(model.combine && drift.shares ? ['Only the first tree was followed node by node.'] : []),
      ...(drift.absent.length > 0
        ? [`Not in the file, and not needed: ${listOf(drift.absent.map(nameOf), 'and', 8)}.`]
        : []),
      ...(columns.length === 0
        ? [
            'The model keeps nothing of its columns, so only its nodes were compared. Attach data to compare columns.',
          ]
        : []),
      `Each arrow leads from training to this file. A shift counts if its population stability index (PSI) is ${NOTABLE_PSI} or more, and it is beyond chance for so many rows.`,
    ],
  };
}

export function driftOverlay(
  model: Model,
  { shares, partings, rates = [] }: DriftAnalysis,
): Overlay | undefined {
  if (!shares) return undefined;
  const [tree] = model.trees;
  const rateAt = new Map(rates.map((rate) => [rate.node, rate]));
  const sharesAt = (node: number): Shares => ({
    before: tree.stats.samples[node] / tree.stats.samples[0],
    after: shares[node],
  });
  const colourOf = (node: number): string => {
    if (partings.includes(node)) return COLOURS['Parts from training'];
    if (rateAt.get(node)?.moved) return COLOURS['Rate moved'];
    if (!partings.some((top) => top < node && node < tree.end[top])) return NEUTRAL_COLOUR;
    const { before, after } = sharesAt(node);
    if (after > NOTABLE_RATIO * before) return COLOURS['More rows'];
    return before > NOTABLE_RATIO * after ? COLOURS['Fewer rows'] : NEUTRAL_COLOUR;
  };
  return {
    colouring: {
      legend: namedKey({ ...COLOURS, 'As in training': NEUTRAL_COLOUR }),
      everyNode: true,
      colourOf,
      flowOf: colourOf,
      barOf: (node) => [
        { from: 0, to: sharesAt(node).before, colour: colourOf(node), faint: true },
        { from: 0, to: sharesAt(node).after, colour: colourOf(node) },
      ],
    },
    leafTitle: model.combine
      ? undefined
      : (node) => `${segmentName(tree, node)}: ${answerTitle(model, answerAt(tree, node))}`,
    linesAt(node) {
      const rate = rateAt.get(node);
      return [
        `rows ${shift(sharesAt(node))}`,
        ...(rate?.after === undefined ? [] : [rateWords(model, rate)]),
        ...(partings.includes(node) ? ['⚠ rows part here'] : rate?.moved ? ['⚠ moved'] : []),
      ];
    },
    marked: [...partings, ...rates.filter(({ moved }) => moved).map(({ node }) => node)],
  };
}

/** For a file that is being predicted. */
export function driftWarnings(model: Model, file: string, drifted: readonly ColumnDrift[]): Warning[] {
  if (drifted.length === 0) return [];
  const [first] = drifted;
  const schema = model.columns[first.column];
  const names = quoteSome(
    drifted.map(({ column }) => model.columns[column].name),
    3,
  );
  const example = first.signs[0] === 'gaps' ? `missing ${shift(first.missing)}` : spreadWords(schema, first);
  const message =
    `${file} is far from the training data in ${names}, so its predictions may not hold ` +
    `(${schema.name}: ${example}). Check for drift to see more.`;
  return [{ code: 'drift', message, column: schema.name }];
}
