/** The only file that calls Mermaid or knows the shape of its SVG. Others rely on the `tree-*` classes. */
import { flowchart } from '@mermaid-js/diagram-flowchart';
import { createMermaid, type InitializeConfig, type LayoutLoader } from 'mermaid/slim';
import {
  attributes,
  BAR_ROOM,
  barMarks,
  CORNER,
  element,
  foldMarks,
  FONT_SIZE,
  INK,
  ringMark,
} from './marks';
import { flowchartLines } from './mermaidText';
import type { Box } from './scene';
import { tidyLayout, type Extent, type Rect } from './tidyLayout';

export interface PlacedBox extends Box {
  rect: Rect;
  /** The box together with the words above it. */
  withLabel: Rect;
}

export interface Drawing extends Extent {
  /** The content of an `svg` element. Each box is a `g.node.tree-box` with the box's id as `data-id`. */
  markup: string;
  boxes: Map<string, PlacedBox>;
}

export type Draw = (boxes: readonly Box[]) => Drawing;

/** The width of a title, or of smaller text, in the font that will really be used. */
export type Measure = (text: string, isTitle: boolean) => number;

type LayoutEngine = Extract<Awaited<ReturnType<LayoutLoader['loader']>>, (...args: never[]) => unknown>;

const PADDING = { x: 10, y: 5 };
const BOLD = 1;

const CONFIG: InitializeConfig = {
  layout: 'decision-tree',
  theme: 'base',
  themeVariables: { fontSize: `${FONT_SIZE.title}px` },
  flowchart: { curve: 'bumpY', padding: 0, minNodeWidth: 64, wrappingWidth: 170 },
  output: { cssVariables: false, dataAst: false },
  maxTextSize: 5_000_000,
  limits: { maxOutputLength: 50_000_000 },
};

/** Without `measure`, text is measured by Mermaid's tables for Arial, which needs no DOM. */
export async function createDraw(measure?: Measure): Promise<Draw> {
  // Mermaid calls the layout in the middle of a render, with no way to pass it more or hear back.
  let boxes: readonly Box[] = [];
  let placed: Drawing['boxes'] = new Map();
  const layout: LayoutEngine = (graph) => {
    const model = placeGraph(graph, boxes);
    placed = model.boxes;
    return model;
  };
  const mermaid = createMermaid();
  await mermaid.registerPlugins([
    flowchart,
    [{ name: 'decision-tree', loader: () => Promise.resolve(layout) }],
  ]);
  mermaid.initialize({
    ...CONFIG,
    ...(measure ? { measurer: measurerOf(measure) } : { deterministic: true }),
  });
  await mermaid.prepare('flowchart TB\n  a');
  return (scene) => {
    boxes = scene;
    const { svg, width, height } = mermaid.renderSync(flowchartLines(scene).join('\n'));
    return { markup: decorate(svg, placed), width, height, boxes: placed };
  };
}

function measurerOf(measure: Measure): InitializeConfig['measurer'] {
  return {
    id: 'view',
    width: (text, _font, style) => measure(text, (style & BOLD) !== 0),
    metrics: () => ({ ascent: 12, descent: 3, lineHeight: 15 }),
  };
}

function placeGraph(
  graph: Parameters<LayoutEngine>[0],
  boxes: readonly Box[],
): ReturnType<LayoutEngine> & Pick<Drawing, 'boxes'> {
  const indexOf = new Map(boxes.map((box, index) => [box.id, index]));
  const edgeInto = new Map(graph.edges.map((edge) => [edge.target, edge]));
  const { width, height, placed } = tidyLayout(
    boxes.map(({ id, branch, bar }, index) => ({
      parent: indexOf.get(branch?.from ?? '') ?? -1,
      box: {
        width: Math.ceil(graph.nodes[index].width + 2 * PADDING.x),
        height: Math.ceil(graph.nodes[index].height + 2 * PADDING.y + (bar ? BAR_ROOM : 4)),
      },
      label: edgeInto.get(id)?.label ?? { width: 0, height: 0 },
      flow: branch?.width ?? 0,
    })),
  );
  const placeOf = (id: string): (typeof placed)[number] => placed[indexOf.get(id) ?? 0];
  return {
    width,
    height,
    direction: 'TB',
    groups: new Map(),
    boxes: new Map(
      boxes.map((box) => [
        box.id,
        { ...box, rect: placeOf(box.id).box, withLabel: placeOf(box.id).withLabel },
      ]),
    ),
    nodes: new Map(
      boxes.map(({ id }) => {
        const { box } = placeOf(id);
        return [id, { ...box, x: box.x + box.width / 2, y: box.y + box.height / 2 }];
      }),
    ),
    edges: new Map(
      graph.edges.map(({ id, target }) => {
        const { route, label } = placeOf(target);
        const points = route.map((point) => ({ ...point, axis: 'v' as const }));
        return [id, { points, label, ports: { source: 'bottom', target: 'top' } }];
      }),
    ),
  };
}

const EDGE = /<g class="edge [^>]*data-id="L_[^_]+_([^_]+)_0"[^>]*><path d="([^"]*)"[^>]*\/><\/g>/g;
const EDGE_LABEL =
  /<g class="edgeLabel" data-id="L_[^_]+_([^_]+)_0"[^>]*>(<rect[^>]*?) rx=[^>]*\/>(<text.*?<\/text>)<\/g>/g;
const NODE =
  /<g class="node [^>]*data-id="(\w+)"[^>]*(transform="[^"]*")>(<rect[^>]*?) (?:rx|fill)=[^>]*\/>(<text.*?<\/text>)<\/g>/g;

const LINE = /<(?:text|tspan) [^>]*?\by="([^"]*)"([^>]*)>([^<]*)<\//g;

/** Repaints Mermaid's edges, labels and nodes, and adds the bars and fold handles. */
function decorate(svg: string, boxes: Drawing['boxes']): string {
  const boxOf = (id: string): PlacedBox => boxes.get(id) as PlacedBox;
  const flows = Array.from(svg.matchAll(EDGE), ([, id, d]) => {
    const { branch } = boxOf(id);
    const paint = { stroke: branch?.colour, 'stroke-width': branch?.width, 'stroke-opacity': 0.55 };
    return element('path', { class: 'tree-flow', 'data-into': id, d, fill: 'none', ...paint });
  });
  const labels = Array.from(svg.matchAll(EDGE_LABEL), ([, id, rect, text]) =>
    element(
      'g',
      { class: 'edgeLabel tree-branch', 'data-into': id, fill: INK.text, 'font-size': FONT_SIZE.branch },
      `${rect}${attributes({ rx: CORNER, fill: INK.page })}/>${text.replace(/^<text fill="[^"]*"/, '<text')}`,
    ),
  );
  const nodes = Array.from(svg.matchAll(NODE), ([, id, transform, rect, text]) => {
    const box = boxOf(id);
    const group = attributes({ class: `node tree-box tree-${box.kind}`, 'data-id': id });
    return `<g${group} ${transform}>${nodeContent(box, rect, text)}</g>`;
  });
  return element('g', { 'aria-hidden': 'true' }, flows.join('') + labels.join('')) + nodes.join('');
}

function nodeContent(box: PlacedBox, rect: string, text: string): string {
  const { kind, tint, bar } = box;
  // Where rates tint every box, leaves still stand out.
  const faint = box.lead !== undefined && kind !== 'leaf' && { 'fill-opacity': 0.07, 'stroke-opacity': 0.4 };
  const paint = tint
    ? { class: 'tree-card', fill: tint, 'fill-opacity': 0.16, stroke: tint, ...faint }
    : { class: 'tree-card tree-plain', fill: INK.card, stroke: INK.border };
  const dashes = kind === 'undecided' || !bar?.length ? '4 3' : undefined;
  const title = { class: 'tree-title', fill: INK.text, 'font-size': FONT_SIZE.title, 'font-weight': 'bold' };
  // Italics only mark the lead, which takes the title's weight from it.
  const styleOf = (line: string): Record<string, string | number> => {
    if (line.includes('italic')) return { ...title, class: 'tree-lead' };
    return line.includes('bold') ? { ...title, 'font-weight': box.lead ? 'normal' : 'bold' } : {};
  };
  // With spaces between them, the lines read as words to a screen reader and when copied.
  // The title is read first, though the lead stands above it.
  const placeOf = ([, , rest]: string[]): number =>
    rest.includes('bold') && !rest.includes('italic') ? 0 : 1;
  const lines = [...text.matchAll(LINE)]
    .sort((a, b) => placeOf(a) - placeOf(b))
    .map(([, y, rest, line]) => element('text', { y, ...styleOf(rest) }, line));
  const words = {
    class: 'tree-words',
    'text-anchor': 'middle',
    fill: INK.muted,
    'font-size': FONT_SIZE.detail,
  };
  return [
    ringMark(box.rect),
    `${rect}${attributes({ ...paint, rx: CORNER, 'stroke-dasharray': dashes })}/>`,
    element('g', { ...words, transform: bar && `translate(0,${1 - BAR_ROOM / 2})` }, lines.join(' ')),
    bar ? barMarks(bar, box.rect) : '',
    kind === 'folded' || kind === 'open' ? foldMarks(box, box.rect) : '',
  ].join('');
}
