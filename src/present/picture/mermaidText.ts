import type { Model } from '../../model/model';
import { tintOf } from '../palette';
import { choosePart, type Exported, type PartRequest } from '../visible';
import { printable, shorten } from './labelText';
import { sceneOf, sceneSource, type Box } from './scene';

/** Mermaid 11 refuses more than 500 edges or 50,000 characters. */
const MOST_NODES = 400;
const MOST_CHARACTERS = 50_000;

const LONGEST_LABEL = 120;
/** Mermaid wraps only between words, so a long one is broken here, after a joining mark if it has one. */
const LONG_WORD = /\S{31,}/gu;
const WORD_PIECE = /.{1,24}$|.{8,23}[_./-]|.{24}/gu;

/** Punctuation that means nothing to Mermaid or Markdown where it stands, and so can stay readable. */
const HARMLESS = String.raw`[(),?]|(?<=\d)%(?!%)|(?<=[a-zA-Z\d])[._-](?=[a-zA-Z\d])`;
const PUNCTUATION = String.raw`[!-/:-@[-\x60{-~\uFB02\u00B6]|(?<=direction) `;
const SYNTAX = new RegExp(`(${HARMLESS})|${PUNCTUATION}`, 'g');

function literal(text: string): string {
  const lines = shorten(printable(text).trim(), LONGEST_LABEL)
    .replace(LONG_WORD, (word) => word.match(WORD_PIECE)?.join('\n') ?? word)
    .replace(SYNTAX, (mark, harmless?: string) => harmless ?? `#${mark.charCodeAt(0)};`);
  return lines.replaceAll('\n', '<br>') || '#160;';
}

/** The boxes and branches as a flowchart, without colours. */
export function flowchartLines(boxes: readonly Box[]): string[] {
  return [
    'flowchart TB',
    ...boxes.map(({ id, lead, title, details }) => {
      const first = lead === undefined ? [] : [`<b><i>${literal(lead)}</i></b>`];
      const lines = [...first, `<b>${literal(title)}</b>`, ...details.map(literal)];
      return `  ${id}("${lines.join('<br>')}")`;
    }),
    ...boxes.flatMap(({ id, branch }) =>
      branch ? `  ${branch.from} ---|"${literal(branch.label)}"| ${id}` : [],
    ),
  ];
}

function styleLines(boxes: readonly Box[]): string[] {
  const branches = boxes.flatMap((box) => box.branch ?? []);
  return [
    ...boxes.map(({ id, kind, tint }) => {
      const paint = tint ? `fill:${tintOf(tint)},stroke:${tint}` : 'fill:#f8f8f8,stroke:#b8bcc2';
      return `  style ${id} ${paint},color:#1f1f1f${tint || kind === 'open' ? '' : ',stroke-dasharray:4 3'}`;
    }),
    ...branches.map(
      ({ width }, index) => `  linkStyle ${index} stroke:#b8bcc2,stroke-width:${Math.ceil(width / 3)}px`,
    ),
  ];
}

/** Mermaid 11 acts on these pairs even when they are escaped, so an invisible word joiner goes between. */
const STILL_SYNTAX = /\$(?=\$)|\\(?=n)|:(?=fa-)|\uFB02(?=°)|\u00B6(?=ß)/g;

function forOtherViewers({ title, details, holds, branch, ...box }: Box): Box {
  const inert = (text: string): string => text.replace(STILL_SYNTAX, '$&\u2060');
  return {
    ...box,
    lead: box.lead && inert(box.lead),
    title: inert(title),
    details: [...details.map(inert), ...(holds ? [`${holds} folded`] : [])],
    branch: branch && { ...branch, label: inert(branch.label) },
  };
}

/** Mermaid text for other viewers, such as a Markdown preview. */
export function toMermaid(model: Model, request: PartRequest = {}): Exported {
  const tree = model.trees[0];
  const source = sceneSource(model, tree);
  for (let most = MOST_NODES; ; most = Math.floor(most * 0.8)) {
    const { nodes, note } = choosePart(tree, request, most);
    const boxes = sceneOf(source, nodes).map(forOtherViewers);
    const text = [...flowchartLines(boxes), ...styleLines(boxes), ...(note ? [`  %% ${note}`] : []), ''].join(
      '\n',
    );
    if (text.length <= MOST_CHARACTERS) return { text, note };
  }
}
