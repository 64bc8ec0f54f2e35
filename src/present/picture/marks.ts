import type { BarPart } from './colouring';
import { printable } from './labelText';
import type { Box } from './scene';
import type { Extent } from './tidyLayout';

/** A standalone picture's colours. In the view, the style sheet replaces them by class. */
export const INK = { page: '#ffffff', card: '#f8f8f8', border: '#c4c8ce', text: '#1f1f1f', muted: '#555b63' };
export const FONT = 'Arial, "Liberation Sans", Helvetica, sans-serif';
export const FONT_SIZE = { title: 13, branch: 12, detail: 11 };
export const CORNER = 6;
/** The room that a node's bar takes under its text. */
export const BAR_ROOM = 11;

const BAR = { height: 5, inset: 9, bottom: 7 };
const PILL_HEIGHT = 18;

type Attributes = Record<string, string | number | undefined>;

export function escapeXml(text: string): string {
  return printable(text).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

export function attributes(values: Attributes): string {
  return Object.entries(values)
    .map(([name, value]) => {
      if (value === undefined) return '';
      return ` ${name}="${typeof value === 'number' ? Math.round(value * 100) / 100 : escapeXml(value)}"`;
    })
    .join('');
}

/** An SVG element. `content` is markup, not text. */
export function element(name: string, values: Attributes, content = ''): string {
  return `<${name}${attributes(values)}>${content}</${name}>`;
}

/** The marks of a box, around its centre. */
export function barMarks(parts: readonly BarPart[], { width, height }: Extent): string {
  const length = width - 2 * BAR.inset;
  const y = height / 2 - BAR.bottom - BAR.height;
  const stretch = (from: number, to: number, paint: Attributes): string =>
    element('rect', {
      x: length * (from - 0.5),
      y,
      width: length * (to - from),
      height: BAR.height,
      rx: 1,
      ...paint,
    });
  // A sliver of a gap keeps neighbouring classes apart for those who cannot tell their colours.
  const gap = (from: number, to: number): number => (to < 0.999 && (to - from) * length > 3 ? 1 / length : 0);
  return [
    stretch(0, 1, { fill: '#888888', 'fill-opacity': 0.2 }),
    ...parts.map(({ from, to, colour, faint }) =>
      stretch(from, to - gap(from, to), {
        class: 'tree-bar',
        fill: colour,
        'fill-opacity': faint ? 0.45 : undefined,
      }),
    ),
  ].join('');
}

/** The tab under a folded node that says what it holds; on an open node, the handle that folds it. */
export function foldMarks({ holds }: Box, { height }: Extent): string {
  const text = holds && `+ ${holds}`;
  const width = text ? 14 + text.length * 6 : 24;
  const top = height / 2 - 4;
  const pill = { x: -width / 2, y: top, width, height: PILL_HEIGHT, rx: PILL_HEIGHT / 2 };
  const label = { y: top + 13, 'text-anchor': 'middle', 'font-size': FONT_SIZE.detail, fill: INK.text };
  const sign = text
    ? element('text', label, ` ${escapeXml(text)}`)
    : element('path', { d: `M-4,${top + 8.5}h8v1h-8z` });
  return element(
    'g',
    { class: 'tree-toggle', display: text ? undefined : 'none' },
    element('rect', { ...pill, fill: INK.page, stroke: INK.border }) + sign,
  );
}

/** Drawn only when the style sheet says that the box is selected, found or current. */
export function ringMark({ width, height }: Extent): string {
  const ring = {
    x: -width / 2 - 3,
    y: -height / 2 - 3,
    width: width + 6,
    height: height + 6,
    rx: CORNER + 3,
  };
  return element('rect', { class: 'tree-ring', ...ring, fill: 'none' });
}
