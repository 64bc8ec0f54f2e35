import type { Model } from '../../model/model';
import { summaryLine } from '../summary';
import { choosePart, type Exported, type PartRequest } from '../visible';
import type { ColourKey } from './colouring';
import { shorten } from './labelText';
import { element, escapeXml, FONT, FONT_SIZE, INK } from './marks';
import { sceneOf, sceneSource } from './scene';

const MOST_NODES = 1000;
const MOST_CLASSES = 100;
const LONGEST_NAME = 48;
const MARGIN = 16;
const LINE = 20;
/** A generous width for one character of a caption, since the viewer chooses the font. */
const LETTER = 6.6;

/** The tree as the view draws it in a light theme, with its summary and legend. It needs no style sheet. */
export async function toSvg(model: Model, request: PartRequest = {}): Promise<Exported> {
  const tree = model.trees[0];
  const { nodes, note } = choosePart(tree, request, MOST_NODES);
  const source = sceneSource(model, tree);
  // Mermaid takes a while to load, and no other job needs it.
  const { createDraw } = await import('./mermaidSvg');
  const draw = await createDraw();
  const drawing = draw(sceneOf(source, nodes));

  const target = shorten(model.columns[model.target].name, LONGEST_NAME);
  const captions = [summaryLine(model, tree), ...(note ? [note] : [])];
  const textWidth = Math.max(
    360,
    target.length * LETTER * 1.4,
    ...captions.map((line) => line.length * LETTER),
  );
  const width = Math.ceil(Math.max(drawing.width, textWidth + 2 * MARGIN));
  const top = MARGIN + LINE * (captions.length + 1);
  const legend = legendMarks(source.colouring.legend, width - 2 * MARGIN);
  const height = Math.ceil(top + drawing.height + legend.height + MARGIN);
  const heading = { x: MARGIN, y: MARGIN + 12, fill: INK.text, 'font-size': 15, 'font-weight': 'bold' };
  const content = [
    element('title', {}, escapeXml(`Decision tree for ${target}`)),
    element('rect', { width, height, fill: INK.page }),
    element('text', heading, escapeXml(target)),
    ...captions.map((line, index) => caption(line, MARGIN, MARGIN + LINE * (index + 1))),
    element('g', { transform: `translate(${(width - drawing.width) / 2},${top})` }, drawing.markup),
    element('g', { transform: `translate(${MARGIN},${top + drawing.height})` }, legend.markup),
  ];
  const frame = { xmlns: 'http://www.w3.org/2000/svg', width, height, viewBox: `0 0 ${width} ${height}` };
  return {
    text: `${element('svg', { ...frame, role: 'img', 'font-family': FONT }, content.join('\n'))}\n`,
    note,
  };
}

function caption(text: string, x: number, top: number): string {
  return element('text', { x, y: top + 10, fill: INK.muted, 'font-size': FONT_SIZE.branch }, escapeXml(text));
}

function legendMarks(legend: ColourKey, width: number): { markup: string; height: number } {
  if (legend.kind === 'ramp') {
    const start = `${legend.title}: ${legend.low}`;
    const x = start.length * LETTER;
    const steps = legend.colours.map((fill, step) =>
      element('rect', { x: x + step * 9, y: 2, width: 9.5, height: 8, fill }),
    );
    const markup = caption(start, 0, 0) + steps.join('') + caption(legend.high, x + steps.length * 9 + 8, 0);
    return { markup, height: LINE };
  }
  let [x, y] = [0, 0];
  const entries = legend.classes.slice(0, MOST_CLASSES).map(({ label, colour }) => {
    const text = shorten(label, LONGEST_NAME);
    const room = 30 + text.length * LETTER;
    if (x > 0 && x + room > width) [x, y] = [0, y + LINE];
    const swatch = element('rect', { x, y: y + 1, width: 10, height: 10, rx: 2, fill: colour });
    const markup = swatch + caption(text, x + 15, y);
    x += room;
    return markup;
  });
  return { markup: entries.join(''), height: y + LINE };
}
