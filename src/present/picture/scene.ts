import { rateAt } from '../../assess/rates/segments';
import { sum } from '../../base/arrays';
import { answerAt, overruledTo } from '../../model/answer';
import { heldOutIn, latestEvaluation } from '../../model/evaluation';
import type { Model } from '../../model/model';
import type { HeldOut } from '../../model/node';
import { segmentName } from '../../model/segmentNames';
import type { Tree } from '../../model/tree';
import { bulkOf, bulkWords } from '../bulk';
import { branchCondition, branchLabel } from '../conditions';
import { answerLabel, answerTitle, classTitle, confidenceOf } from '../explain';
import { errorWords, rowsWithShare, weightWords } from '../facts';
import { countOf, formatCount, formatPercent } from '../numbers';
import { NEUTRAL_COLOUR } from '../palette';
import { formatLift } from '../rates';
import type { Visible } from '../visible';
import { byHeldOutError, byPrediction, type BarPart, type Colouring } from './colouring';
import { shorten } from './labelText';

/** One box of a picture, and the branch that leads to it. */
export interface Box {
  id: string;
  /** The tree node. `more` stands for that node's undrawn branches, and `above` for its undrawn ancestors. */
  node: number;
  kind: 'open' | 'folded' | 'leaf' | 'undecided' | 'more' | 'above';
  /** The focus class's rate and lift, which stand above the title. */
  lead?: string;
  title: string;
  details: string[];
  /** What a folded node holds. */
  holds?: string;
  tint?: string;
  bar?: BarPart[];
  branch?: { from: string; label: string; colour: string; width: number };
}

export interface SceneSource {
  model: Model;
  tree: Tree;
  colouring: Colouring;
  heldOut?: readonly HeldOut[];
  /** The tree is still growing, so a node with no question and no reason to stop is undecided. */
  growing: boolean;
  /** What Find is looking for. */
  sought?: string;
}

const LONGEST_FOCUS = 20;
const LONGEST_REPEATED_FOCUS = 6;
const THINNEST_FLOW = 1.5;
const WIDEST_FLOW = 22;

export function boxId(node: number): string {
  return `n${node}`;
}

/** `heldOut` is by default that of the latest evaluation, else of the tree's own holdout. Null asks for none. */
export function sceneSource(
  model: Model,
  tree: Tree,
  {
    heldOut = heldOutIn(tree, latestEvaluation(model.evaluations, tree)),
    byError = false,
    growing = false,
  }: { heldOut?: readonly HeldOut[] | null; byError?: boolean; growing?: boolean } = {},
): SceneSource {
  const colouring = byError && heldOut ? byHeldOutError(model, tree, heldOut) : byPrediction(model, tree);
  return { model, tree, colouring, heldOut: heldOut ?? undefined, growing };
}

/** The boxes that show these nodes. Parents come first, and siblings from left to right. */
export function sceneOf(source: SceneSource, visible: Visible): Box[] {
  const { tree, model, colouring } = source;
  const [top] = visible;
  const drawn = new Set(visible);
  const widthOf = (rows: number): number =>
    Math.max(THINNEST_FLOW, Math.round((10 * WIDEST_FLOW * rows) / (bulkOf(tree)[top] || 1)) / 10);
  const boxes: Box[] = [];
  const rest: Box[] = [];
  if (top > 0) {
    const title = `${countOf(tree.depth[top], 'level')} above`;
    boxes.push({ id: 'above', node: top, kind: 'above', title, details: [] });
  }
  for (const node of visible) {
    const children = tree.children(node);
    const hidden = children.filter((child) => !drawn.has(child));
    const box = nodeBox(source, node, hidden.length < children.length);
    const split = node > 0 && tree.split(tree.parent[node]);
    if (split) {
      box.branch = {
        from: node === top ? 'above' : boxId(tree.parent[node]),
        label:
          node === top
            ? branchCondition(model, split, tree.branch[node])
            : branchLabel(model, split, tree.branch[node], source.sought),
        colour: box.kind === 'undecided' ? NEUTRAL_COLOUR : colouring.flowOf(node),
        width: widthOf(bulkOf(tree)[node]),
      };
    }
    boxes.push(box);
    if (box.kind !== 'open' || hidden.length === 0) continue;
    const rows = sum(hidden.map((child) => bulkOf(tree)[child]));
    rest.push({
      id: `more${node}`,
      node,
      kind: 'more',
      title: countOf(hidden.length, 'more branch', 'more branches'),
      details: [rowsWithShare(tree, rows)],
      branch: { from: box.id, label: 'others', colour: NEUTRAL_COLOUR, width: widthOf(rows) },
    });
  }
  return boxes.concat(rest);
}

function nodeBox(source: SceneSource, node: number, open: boolean): Box {
  const { model, tree, colouring } = source;
  const { split, stop } = tree.node(node);
  const lead = leadOf(source, node);
  const box = { id: boxId(node), node, lead, details: detailsOf(source, node), bar: colouring.barOf(node) };
  if (split) {
    return {
      ...box,
      details: open || lead ? box.details : box.details.toSpliced(1, 0, leaningOf(source, node)),
      kind: open ? 'open' : 'folded',
      title: model.columns[split.column].name,
      holds: open ? undefined : countOf(tree.leaves[node], 'leaf', 'leaves'),
      tint: colouring.everyNode ? colouring.colourOf(node) : undefined,
    };
  }
  if (source.growing && !stop) return { ...box, kind: 'undecided', title: 'Undecided' };
  return {
    ...box,
    kind: 'leaf',
    title:
      (lead ? `${source.growing ? '' : `${segmentName(tree, node)} `}→ ` : '') +
      answerTitle(model, answerAt(tree, node)),
    tint: colouring.colourOf(node),
  };
}

function leadOf({ model, tree, colouring: { focus } }: SceneSource, node: number): string | undefined {
  if (focus === undefined || tree.stats.samples[node] === 0) return undefined;
  const { rate, lift } = rateAt(tree, node, focus);
  const title = classTitle(model, focus);
  if (node === 0 || lift === undefined) return `${shorten(title, LONGEST_FOCUS)}: ${formatPercent(rate)}`;
  const figures = `${formatPercent(rate)} · ${formatLift(lift)}`;
  // A longer name would break the line in two, and the root and the legend both give it.
  return title.length <= LONGEST_REPEATED_FOCUS ? `${title}: ${figures}` : figures;
}

/** Roughly what the leaves under a folded node say. */
function leaningOf({ model, tree }: SceneSource, node: number): string {
  const answer = answerAt(tree, node);
  const confidence = confidenceOf(answer);
  if (confidence === undefined) return `mean ${answerLabel(model, answer)}`;
  return confidence > 0.5 ? `mostly ${answerTitle(model, answer)}` : 'mixed';
}

function detailsOf({ model, tree, heldOut, colouring }: SceneSource, node: number): string[] {
  // Beside a rate, a second percentage would be taken for it.
  const lines = [(colouring.focus === undefined ? rowsWithShare : bulkWords)(tree, bulkOf(tree)[node])];
  const weight = !tree.decision.costs && weightWords(tree.node(node));
  if (weight) lines.push(`weight ${weight}`);
  const { segment } = (tree.isLeaf(node) && colouring.focus === undefined && tree.arrays.notes[node]) || {};
  if (segment) lines.unshift(segment);
  if (heldOut) {
    const { samples, error } = heldOut[node];
    lines.push(`${formatCount(samples)} held out`);
    if (samples > 0) lines.push(errorWords(model, error));
  }
  if (tree.node(node).note?.edited) lines.push('✎ edited');
  if (overruledTo(tree, node) !== undefined) lines.push('✎ overruled');
  return lines;
}
