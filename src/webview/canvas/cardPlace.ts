import type { Drawing, PlacedBox } from '../../present/picture/mermaidSvg';
import type { Extent, Point, Rect } from '../../present/picture/tidyLayout';
import { onCanvas, overlap, type Camera } from './camera';

const GAP = 8;
const EDGE = 4;
const STEP = 16;
/** What covering a square pixel costs, in pixels of distance from the node. */
const COST = { node: 100, family: 1, flows: 0.02, stranger: 0.004 };

/** What a node's card should leave in sight, and how much. */
export interface Obstacle {
  rect: Rect;
  cost: number;
}

/** The node comes first. It is read against its parent, its siblings and its children. */
export function obstaclesOf(node: PlacedBox, { boxes }: Drawing, camera: Camera): Obstacle[] {
  const from = node.branch?.from;
  const others = [...boxes.values()].flatMap((box) => {
    if (box === node) return [];
    const isChild = box.branch?.from === node.id;
    const isFamily = isChild || box.id === from || box.branch?.from === from;
    const own = { rect: box.withLabel, cost: isFamily ? COST.family : COST.stranger };
    if (isChild) return [own, { rect: between(node.rect, box.withLabel), cost: COST.flows }];
    return own;
  });
  return [{ rect: node.withLabel, cost: COST.node }, ...others].map(({ rect, cost }) => ({
    rect: onCanvas(camera, rect),
    cost,
  }));
}

/** The shortest line from one rectangle to another, as near the first one's middle as can be. */
export function leader(from: Rect, to: Rect): [Point, Point] {
  const within = ({ x, y }: Point, rect: Rect): Point => ({
    x: Math.max(rect.x, Math.min(x, rect.x + rect.width)),
    y: Math.max(rect.y, Math.min(y, rect.y + rect.height)),
  });
  const end = within({ x: from.x + from.width / 2, y: from.y + from.height / 2 }, to);
  return [within(end, from), end];
}

/** Where the branch from one box to another runs. */
function between(upper: Rect, lower: Rect): Rect {
  const [from, to] = [upper.x + upper.width / 2, lower.x + lower.width / 2];
  const y = upper.y + upper.height;
  return { x: Math.min(from, to), y, width: Math.abs(to - from), height: lower.y - y };
}

/** The place on the canvas that is nearest the node for the least that it hides. */
export function placeCard(card: Extent, obstacles: readonly Obstacle[], room: Extent): Point {
  const node = obstacles[0].rect;
  const inSight = obstacles.filter(({ rect }) => overlap(rect, { x: 0, y: 0, ...room }) > 0);
  const stops = (start: number, length: number, size: number, limit: number): number[] => {
    const steps = Array.from({ length: Math.ceil(limit / STEP) }, (_, step) => step * STEP);
    const close = [start + length + GAP, start - GAP - size, start + (length - size) / 2];
    return [...close, ...steps].map((at) => Math.max(EDGE, Math.min(at, limit - size - EDGE)));
  };
  let best = { x: EDGE, y: EDGE, cost: Infinity };
  for (const x of stops(node.x, node.width, card.width, room.width)) {
    for (const y of stops(node.y, node.height, card.height, room.height)) {
      const padded = { x: x - GAP, y: y - GAP, width: card.width + 2 * GAP, height: card.height + 2 * GAP };
      let cost = Math.hypot(
        x + (card.width - node.width) / 2 - node.x,
        y + (card.height - node.height) / 2 - node.y,
      );
      for (let at = 0; at < inSight.length && cost < best.cost; at++) {
        cost += inSight[at].cost * overlap(padded, inSight[at].rect);
      }
      if (cost < best.cost) best = { x, y, cost };
    }
  }
  return best;
}
