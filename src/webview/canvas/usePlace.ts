import { useMemo, useState } from 'preact/hooks';
import type { Tree } from '../../engine/model/tree';
import type { Draw, Drawing } from '../../export/picture/mermaidSvg';
import { sceneOf, type SceneSource } from '../../export/picture/scene';
import type { Size } from '../../export/picture/tidyLayout';
import { carryOver, sameQuestion, type Place } from '../../present/place';
import {
  fold,
  isOpen,
  MOST_DRAWN,
  overview,
  reveal,
  showAbove,
  unfold,
  type Visible,
} from '../../present/visible';
import { fitScale, READABLE } from './camera';

/** What the camera does about a change of place. Each change makes a new one. */
export interface Move {
  /** The node that stays where it is on the canvas. */
  anchor?: number;
  /** The node to bring into sight. */
  show?: number;
  /** `if-fitted` leaves a camera that the user has moved. */
  fit?: 'always' | 'if-fitted';
}

type Stand = Place & { move: Move };

export interface Explorer extends Stand {
  drawing: Drawing;
  select: (node: number | undefined) => void;
  /** Draws these nodes, and brings the first into sight. */
  show: (nodes: readonly number[]) => void;
  toggle: (node: number) => void;
  showMore: (node: number) => void;
  showAbove: () => void;
  unfoldAll: () => void;
  /** Whether enough is unfolded for `reset`, which returns to the opening picture, to be of use. */
  canReset: boolean;
  reset: () => void;
}

/** A tree this small always opens whole. */
const SMALL_TREE = 15;
const OPENING_SIZES = [63, 47, 37, 29, 23, 19, 15, 11];
const SMALLEST_OPENING = 7;
const COMFORTABLE = 0.8;

/** As much of the tree as can be read in the room. */
function opening(source: SceneSource, draw: Draw, room: Size): Visible {
  const { tree } = source;
  const count = tree.nodes.length;
  const scaleAt = (size: number): number => fitScale(draw(sceneOf(source, overview(tree, size))), room);
  // Seeing all of a tree is worth smaller text.
  if (count <= SMALL_TREE || (count <= OPENING_SIZES[0] && scaleAt(count) >= READABLE))
    return overview(tree, count);
  return overview(
    tree,
    OPENING_SIZES.find((size) => size < count && scaleAt(size) >= COMFORTABLE) ?? SMALLEST_OPENING,
  );
}

/** What is drawn and selected, carried over whenever the tree changes. */
export function usePlace(
  source: SceneSource,
  draw: Draw,
  room: () => Size,
  saved?: Omit<Place, 'tree'>,
): Explorer {
  const { tree } = source;
  const open = (): Stand => ({ tree, visible: opening(source, draw, room()), move: { fit: 'always' } });
  const [stored, store] = useState<Stand>(() => (saved ? { ...saved, tree, move: {} } : open()));
  const place = useMemo(() => (stored.tree === tree ? stored : follow(stored, tree, open)), [stored, tree]);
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
    select: (node) =>
      store({
        tree,
        visible: node === undefined ? visible : reveal(tree, visible, node),
        selected: node,
        move: { anchor: node, show: node },
      }),
    show: (nodes) =>
      redraw(
        nodes.reduceRight((drawn, node) => reveal(tree, drawn, node), visible),
        { anchor: nodes[0], show: nodes[0], fit: 'if-fitted' },
      ),
    toggle: (node) =>
      isOpen(tree, visible, node) ? redraw(fold(tree, visible, node), { anchor: node }) : showMore(node),
    showMore,
    showAbove: () => redraw(showAbove(tree, visible), { anchor: visible[0], show: tree.parent[visible[0]] }),
    unfoldAll: () => redraw(overview(tree, MOST_DRAWN), { fit: 'always' }),
    canReset: visible.length > SMALL_TREE || visible[0] > 0,
    reset: () => redraw(open().visible, { fit: 'always' }),
  };
}

/** A tree with another first question is another tree, so it opens afresh. */
function follow(before: Place, tree: Tree, open: () => Stand): Stand {
  if (!sameQuestion(before.tree, 0, tree, 0))
    return { ...open(), selected: before.selected === undefined ? undefined : 0 };
  const place = carryOver(before, tree);
  return {
    ...place,
    move: { anchor: place.selected ?? place.visible[0], fit: place.selected ? undefined : 'if-fitted' },
  };
}
