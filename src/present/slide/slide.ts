import { rateAt, type Rate } from '../../assess/rates/segments';
import { InputError } from '../../base/errors';
import { answerAt, overruledTo } from '../../model/answer';
import { classesOf, type Model } from '../../model/model';
import { segmentName } from '../../model/segmentNames';
import { answerTitle } from '../explain';
import { countOf, formatCount } from '../numbers';
import { rateColours } from '../picture/colouring';
import { printable, shorten } from '../picture/labelText';
import { element, escapeXml, FONT, INK } from '../picture/marks';
import { formatLift, rateFormat } from '../rates';
import { ownScoreWords } from '../scores';
import { decisionWords, findingOf, segmentTable, type SegmentTable } from '../segments';
import type { Exported } from '../visible';
import { cellsOf, GAP, LINE_HEIGHT, PADDING, placeCells, widthOf, wrap, type PlacedCell } from './layout';

const PAGE = { width: 1600, height: 900, margin: 56 };
const TITLE_SIZE = { least: 30, most: 38 };
/** How much wider bold text is. */
const BOLDER = 1.1;
const NOTE_SIZE = 17;
/** The smallest is about 10 points on a widescreen slide. */
const SIZES = [22, 20, 19, 18, 17];
const MOST_ENDS = 10;
const LONGEST_TITLE = 150;
/** From the left margin: where the bars start, and where each column of figures ends. */
const AT = { bar: 1075, rate: 1330, lift: 1400, rows: 1488 };
const NAME = { size: 18, widest: 180 };

type Style = Record<string, string | number>;

function text(content: string, x: number, y: number, size: number, style: Style = {}): string {
  return element('text', { x, y, 'font-size': size, fill: INK.text, ...style }, escapeXml(content));
}

/** Lines centred on a height. */
function block(lines: [string, Style?][], x: number, middle: number, size: number): string {
  const first = middle - ((lines.length - 1) * size * LINE_HEIGHT) / 2 + size * 0.35;
  return lines
    .map(([line, style], at) => text(line, x, first + at * size * LINE_HEIGHT, size, style))
    .join('');
}

const MUTED = { fill: INK.muted };
const BOLD = { 'font-weight': 'bold' };
const RIGHT = { 'text-anchor': 'end' };

/** As much of the tree as can be read, as large as fits. Lists of categories are cut short only as a last resort. */
function fitted(
  model: Model,
  focus: number | undefined,
  [width, height]: [number, number],
): { cells: PlacedCell[]; size: number; inFull: boolean } {
  for (const inFull of [true, false]) {
    for (let ends = MOST_ENDS; ends >= 2; ends--) {
      const branches = cellsOf(model, focus, ends, inFull);
      for (const size of SIZES) {
        const cells = placeCells(branches, width, height, size);
        if (cells) return { cells, size, inFull };
      }
    }
  }
  throw new InputError('usage', "This tree's first question is too long for a slide. Export it as SVG.");
}

/** A 16:9 picture: the finding as its title, the questions from left to right, and a bar for each segment's rate. */
export function toSlide(model: Model, given?: string): Exported {
  const [tree] = model.trees;
  const table = segmentTable(model);
  const { focus } = table;
  const inner = PAGE.width - 2 * PAGE.margin;
  const own = shorten(printable(given ?? '').trim(), LONGEST_TITLE);
  const titleLines = widthOf(own || findingOf(model, table)) * BOLDER * TITLE_SIZE.least > inner ? 2 : 1;
  const top = 98 + titleLines * TITLE_SIZE.most * LINE_HEIGHT;
  const names = table.rows
    .slice(0, 100)
    .map(({ leaf }) => nameLines(model, leaf, Infinity).map(([line]) => widthOf(line)));
  const nameWidth = names
    .flat()
    .reduce((most, width) => Math.max(most, width), tree.leaves[0] > 4 ? 6.5 : 4.5);
  const nameAt = AT.bar - Math.min(NAME.widest, nameWidth * BOLDER * NAME.size + 12);
  const { cells, size, inFull } = fitted(model, focus, [nameAt - 10, PAGE.height - top - 100]);

  const ends = cells.filter(({ children }) => children.length === 0);
  // The finding is about what the slide shows, which may gather segments.
  const finding = findingOf(model, { focus, rows: ends.toSorted((a, b) => b.rate - a.rate) });
  const heading = own || shorten(finding, LONGEST_TITLE);
  const titleSize = Math.min(
    TITLE_SIZE.most,
    Math.floor(((titleLines > 1 ? 1.75 : 1) * inner) / (widthOf(heading) * BOLDER)),
  );
  const title = wrap(heading, inner / titleSize / BOLDER);
  const isWhole = ends.length === tree.leaves[0];
  const note = !inFull
    ? 'Lists of categories are cut short to fit.'
    : isWhole
      ? undefined
      : `The ${formatCount(tree.leaves[0])} segments are gathered into ${ends.length}, to be readable.`;
  const score = ownScoreWords(model);
  const footer = [
    `${countOf(tree.stats.samples[0], 'row')}. Whiskers are 95% intervals.`,
    decisionWords(model),
    score && `On unseen rows: ${score.value} (${score.interval}), ${score.baseline}.`,
    note,
  ];
  const footerLines = wrap(footer.filter(Boolean).join(' '), inner / NOTE_SIZE).slice(0, 2);
  const content = [
    element('title', {}, escapeXml(heading)),
    element('rect', { width: PAGE.width, height: PAGE.height, fill: INK.page }),
    ...title.map((line, at) =>
      text(line, PAGE.margin, 40 + (at + 1) * titleSize * LINE_HEIGHT - 8, titleSize, BOLD),
    ),
    element('g', { transform: `translate(${PAGE.margin},${top})` }, body(model, table, cells, size, nameAt)),
    block(
      footerLines.map((line) => [line, MUTED]),
      PAGE.margin,
      PAGE.height - 38,
      NOTE_SIZE,
    ),
  ];
  const { width, height } = PAGE;
  const frame = { xmlns: 'http://www.w3.org/2000/svg', width, height, viewBox: `0 0 ${width} ${height}` };
  return {
    text: `${element('svg', { ...frame, role: 'img', 'font-family': FONT }, content.join('\n'))}\n`,
    note,
  };
}

function body(
  model: Model,
  { focus, title }: SegmentTable,
  cells: PlacedCell[],
  size: number,
  nameAt: number,
): string {
  const [tree] = model.trees;
  const format = rateFormat(model);
  // A title of the user's own may not name the target.
  const heading =
    focus === undefined ? title : `${model.columns[model.target].name} = ${classesOf(model)[focus]}`;
  const { colourOf } = rateColours(tree, focus);
  const overall = rateAt(tree, 0, focus).rate;
  const ends = cells.filter(({ children }) => children.length === 0) as (PlacedCell & Rate)[];
  const reach = ends.flatMap(({ rate, interval = [] }) => [rate, ...interval]);
  const [low, high] = [Math.min(0, ...reach), Math.max(0, ...reach)];
  const figureSize = Math.min(size, 20);
  const figureWidth = Math.max(...ends.map(({ rate }) => widthOf(format(rate)))) * BOLDER * figureSize;
  const xOf = (rate: number): number =>
    AT.bar + ((AT.rate - figureWidth - 12 - AT.bar) * (rate - low)) / (high - low || 1);
  const bottom = Math.max(...cells.map(({ y, height }) => y + height));

  const boxes = cells.map(({ x, y, width, height, lines, rate, rows, children }) => {
    const paint = { fill: colourOf(rate), 'fill-opacity': 0.2, stroke: colourOf(rate) };
    const figures: [string, Style][] =
      children.length > 0 ? [[`${format(rate)} of ${formatCount(rows)}`, BOLD]] : [];
    if (focus === undefined && figures.length > 0) figures[0][0] = `mean ${format(rate)}`;
    return (
      element('rect', { x, y, width, height, rx: 6, ...paint }) +
      block([...lines.map((line): [string] => [line]), ...figures], x + PADDING, y + height / 2, size)
    );
  });
  const rows = ends.map(({ node, y, height, rate, interval, rows }) => {
    const middle = y + height / 2;
    const [from, to] = [xOf(Math.min(0, rate)), xOf(Math.max(0, rate))];
    const whisker = interval && `M${xOf(interval[0])},${middle}H${xOf(interval[1])}`;
    return [
      element('path', {
        d: `M${nameAt},${y + height + GAP / 2}H${AT.rows}`,
        stroke: INK.border,
        'stroke-opacity': 0.5,
      }),
      block(nameLines(model, node, height), nameAt, middle, NAME.size),
      element('rect', {
        x: from,
        y: middle - 13,
        width: Math.max(1, to - from),
        height: 26,
        fill: colourOf(rate),
      }),
      whisker ? element('path', { d: whisker, stroke: INK.text, 'stroke-width': 2 }) : '',
      block([[format(rate), { ...BOLD, ...RIGHT }]], AT.rate, middle, figureSize),
      overall > 0 ? block([[formatLift(rate / overall), RIGHT]], AT.lift, middle, figureSize) : '',
      block([[formatCount(Math.round(rows)), RIGHT]], AT.rows, middle, figureSize),
    ].join('');
  });
  const line = { d: `M${xOf(overall)},-4V${bottom + 4}`, stroke: INK.muted, 'stroke-dasharray': '4 4' };
  return [
    text('Segment', nameAt, -14, NOTE_SIZE, MUTED),
    text(shorten(heading, 30), AT.bar, -14, NOTE_SIZE, MUTED),
    overall > 0 ? text('Lift', AT.lift, -14, NOTE_SIZE, { ...MUTED, ...RIGHT }) : '',
    text('Rows', AT.rows, -14, NOTE_SIZE, { ...MUTED, ...RIGHT }),
    ...boxes,
    ...rows,
    element('path', line),
    text(`all rows: ${format(overall)}`, xOf(overall), bottom + 22, NOTE_SIZE, {
      ...MUTED,
      'text-anchor': 'middle',
    }),
  ].join('\n');
}

/** A segment's name and, where a rule of the user's makes it matter, its decision. */
function nameLines(model: Model, node: number | undefined, height: number): [string, Style][] {
  const [tree] = model.trees;
  if (node === undefined) return [];
  if (!tree.isLeaf(node)) return [[countOf(tree.leaves[node], 'segment'), MUTED]];
  const isOverruled = overruledTo(tree, node) !== undefined;
  const ems = (NAME.widest - 12) / NAME.size / BOLDER;
  const decision = `→ ${answerTitle(model, answerAt(tree, node))}${isOverruled ? ' (overruled)' : ''}`;
  const decisions = decisionWords(model) || isOverruled ? wrap(decision, ems).slice(0, 2) : [];
  const room = Math.max(1, Math.floor(height / NAME.size / LINE_HEIGHT) - decisions.length);
  const names = wrap(segmentName(tree, node), ems);
  if (names.length > room) names.splice(room - 1, names.length, `${names[room - 1]}…`);
  return [
    ...names.map((name): [string, Style] => [name, BOLD]),
    ...decisions.map((line): [string, Style] => [line, MUTED]),
  ];
}
