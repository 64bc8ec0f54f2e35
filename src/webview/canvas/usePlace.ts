import { useMemo, useState } from 'preact/hooks';
import type { Draw, Drawing } from '../../present/picture/mermaidSvg';
import { sceneOf, type SceneSource } from '../../present/picture/scene';
import type { Extent } from '../../present/picture/tidyLayout';
import { carryOver, sameQuestion, type Place } from '../../present/place';
import {
  fold,
  isUnfolded,
  MOST_DRAWN,
  overview,
  reveal,
  showAbove,
  unfold,
  type Visible,
} from '../../present/visible';
import { COMFORTABLE, fitScale, READABLE } from './camera';

/** What the camera does about a change of place. Each change makes a new one. */
export interface Move {
  /** The node that stays where it is on the canvas. */
  anchor?: number;
  /** The node to bring into sight. */
  show?: number;
  /** The user has come for that node's words, so they must be large enough. */
  toRead?: boolean;
  /** `if-fitted` leaves a camera that the user has moved. */
  fit?: 'always' | 'if-fitted';
  /** The smallest scale worth fitting to, if not the smallest that can be read. */
  least?: number;
  /** Nodes whose paths a fitted camera closes in on, if the whole drawing would be small. */
  paths?: readonly number[];
}

type Stand = Place & { move: Move };

export interface Explorer extends Stand {
  drawing: Drawing;
  select: (node: number | undefined, toRead?: boolean) => void;
  /** Draws these nodes, and brings the first into sight. */
  show: (nodes: readonly number[]) => void;
  toggle: (node: number) => void;
  showMore: (node: number) => void;
  showAbove: () => void;
  unfoldAll: () => void;
  /** Whether enough is unfolded for `reset`, which folds to an overview, to be of use. */
  canReset: boolean;
  reset: () => void;
  /** Shows the tree as if it had just been opened. */
  reopen: () => void;
}

/** A tree this small always opens whole. */
const SMALL_TREE = 15;
const MOST_OPENED = 63;
const LEAST_OPENED = 7;
const DEEPEST_OPENED = 9;
const SHRINK = 0.85;
/** As the size slider moves, the tree's shape matters more than its words. */
const OUTLINE = 0.25;

/** As much of the tree as can be read in the room. */
function opening(source: SceneSource, draw: Draw, room: Extent): Visible {
  const { tree } = source;
  const count = tree.size;
  const scaleOf = (visible: Visible): number => fitScale(draw(sceneOf(source, visible)), room);
  const whole = overview(tree, MOST_OPENED);
  // Seeing all of a tree is worth smaller text.
  if (count <= SMALL_TREE || (whole.length === count && scaleOf(whole) >= READABLE)) return whole;
  // Too tall a picture loses a level, which leaves room for more branches; too wide a one loses nodes.
  let [size, deepest] = [MOST_OPENED, DEEPEST_OPENED];
  for (;;) {
    const visible = overview(tree, size, { deepest });
    const drawing = draw(sceneOf(source, visible));
    if (size === LEAST_OPENED || fitScale(drawing, room) >= COMFORTABLE) return visible;
    const depth = Math.max(...visible.map((node) => tree.depth[node]));
    const across = room.width / drawing.width / COMFORTABLE;
    // Each try is a drawing, so one that is far too wide loses more.
    const kept = Math.min(SHRINK, Math.sqrt(across));
    if (across < 1 || depth <= 2)
      size = Math.max(LEAST_OPENED, Math.floor(Math.min(size, visible.length) * kept));
    else deepest = depth - 1;
  }
}

/** What is drawn and selected, carried over whenever the tree changes. */
export function usePlace(
  source: SceneSource,
  draw: Draw,
  room: () => Extent,
  saved?: Omit<Place, 'tree'>,
): Explorer {
  const { tree } = source;
  const open = (): Stand => ({ tree, visible: opening(source, draw, room()), move: { fit: 'always' } });
  const [stored, store] = useState<Stand>(() => (saved ? { ...saved, tree, move: {} } : open()));
  const place = useMemo(() => (stored.tree === tree ? stored : follow(stored, source, open)), [stored, tree]);
  const { visible, selected } = place;
  const drawing = useMemo(() => draw(sceneOf(source, visible)), [source, visible]);

  const redraw = (next: Visible, move: Move): void => {
    const kept =
      selected === undefined ? undefined : next.findLast((n) => n <= selected && selected < tree.end[n]);
    store({ tree, visible: next, selected: kept, move });
  };
  const showMore = (node: number): void => {
    const next = unfold(tree, visible, node);
    const added = next.filter((other) => tree.parent[other] === node && !visible.includes(other));
    redraw(next, { anchor: node, show: added[Math.floor(added.length / 2)] });
  };
  return {
    ...place,
    drawing,
    select: (node, toRead) =>
      store({
        tree,
        visible: node === undefined ? visible : reveal(tree, visible, node),
        selected: node,
        move: { anchor: node, show: node, toRead },
      }),
    show: (nodes) =>
      redraw(
        nodes.reduceRight((drawn, node) => reveal(tree, drawn, node), visible),
        { anchor: nodes[0], show: nodes[0], fit: 'if-fitted', paths: source.growing ? undefined : nodes },
      ),
    toggle: (node) =>
      isUnfolded(tree, visible, node) ? redraw(fold(tree, visible, node), { anchor: node }) : showMore(node),
    showMore,
    showAbove: () => redraw(showAbove(tree, visible), { anchor: visible[0], show: tree.parent[visible[0]] }),
    unfoldAll: () => redraw(overview(tree, MOST_DRAWN), { fit: 'always' }),
    canReset: visible.length > SMALL_TREE || visible[0] > 0,
    reopen: () => store(open()),
    reset: () => {
      const opened = open().visible;
      redraw(opened.length < visible.length ? opened : overview(tree, SMALL_TREE), { fit: 'always' });
    },
  };
}

/** A tree with another first question is another tree, so it opens afresh. */
function follow(before: Place, { tree, growing }: SceneSource, open: () => Stand): Stand {
  if (!sameQuestion(before.tree, 0, tree, 0))
    return { ...open(), selected: before.selected === undefined ? undefined : 0 };
  const place = carryOver(before, tree);
  return {
    ...place,
    move: {
      anchor: place.selected ?? place.visible[0],
      fit: place.selected ? undefined : 'if-fitted',
      least: growing ? READABLE : OUTLINE,
    },
  };
}
