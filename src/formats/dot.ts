import type { Model } from '../model/model';
import { tintOf } from '../present/palette';
import { printable, shorten } from '../present/picture/labelText';
import { sceneOf, sceneSource, type Box } from '../present/picture/scene';
import { summaryLine } from '../present/summary';
import { choosePart, type Exported, type PartRequest } from '../present/visible';

/** Past this, `dot` is slow and its page too wide to read. */
const MOST_NODES = 1000;
const LONGEST_LINE = 160;

/** Graphviz reads backslash escapes and HTML entities in a label. */
function label(lines: readonly string[]): string {
  const escape = (line: string): string =>
    shorten(printable(line), LONGEST_LINE).replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;');
  return `label="${lines.map(escape).join('\\n')}"`;
}

function boxLine({ id, kind, lead, title, details, holds, tint }: Box): string {
  const attributes = [
    label([...(lead ? [lead] : []), title, ...details, ...(holds ? [`${holds} folded`] : [])]),
  ];
  if (tint) attributes.push(`fillcolor="${tintOf(tint)}", color="${tint}"`);
  else if (kind !== 'open') attributes.push('style="rounded,filled,dashed"');
  return `  ${id} [${attributes.join(', ')}];`;
}

function branchLines({ id, branch }: Box): string[] {
  if (!branch) return [];
  return [
    `  ${branch.from} -> ${id} [${label([`  ${branch.label}  `])}, penwidth=${Math.ceil(branch.width / 5)}];`,
  ];
}

export function toDot(model: Model, request: PartRequest = {}): Exported {
  const tree = model.trees[0];
  const { nodes, note } = choosePart(tree, request, MOST_NODES);
  const boxes = sceneOf(sceneSource(model, tree), nodes);
  const caption = [model.columns[model.target].name, summaryLine(model, tree), ...(note ? [note] : []), ''];
  const lines = [
    'digraph tree {',
    // A PDF page may be at most 200 inches each way; `size` only ever shrinks a drawing.
    `  graph [${label(caption)}, labelloc=t, ordering=out, fontname=Helvetica, size="190,190"];`,
    '  node [shape=box, style="rounded,filled", fillcolor="#f8f8f8", color="#b8bcc2", fontname=Helvetica, fontsize=12];',
    '  edge [arrowhead=none, color="#b8bcc2", fontname=Helvetica, fontsize=11];',
    ...boxes.map(boxLine),
    ...boxes.flatMap(branchLines),
    '}',
  ];
  return { text: `${lines.join('\n')}\n`, note };
}
