import type { Extent, Point, Rect } from '../../present/picture/tidyLayout';

/** Where the drawing's corner is on the canvas, and how large it is drawn. */
export interface Camera extends Point {
  scale: number;
  /** The user has not moved it since it was fitted, so it may be fitted again. */
  fitted: boolean;
}

/** Below this, text cannot be read, so only an explicit "Fit" goes lower. */
export const READABLE = 0.62;
export const COMFORTABLE = 0.8;
/** Below this, a box is a speck: one that is selected is zoomed to. */
export const DISCERNIBLE = 0.35;
const SMALLEST = 0.03;
const LARGEST = 3;
const LARGEST_FIT = 1.2;
/** Room for the breadcrumb. */
const TOP = 14;
const EDGE = 36;

export function fitScale(drawing: Extent, canvas: Extent): number {
  return Math.min(LARGEST_FIT, canvas.width / drawing.width, (canvas.height - TOP) / drawing.height);
}

/** Shows the whole drawing or, if that would take it below `least`, the part around its top box. */
export function fit(drawing: Extent, top: Rect, canvas: Extent, least = SMALLEST): Camera {
  const scale = Math.max(least, fitScale(drawing, canvas));
  const spare = { x: canvas.width - drawing.width * scale, y: canvas.height - TOP - drawing.height * scale };
  const centred = canvas.width / 2 - (top.x + top.width / 2) * scale;
  const x = spare.x >= 0 ? spare.x / 2 : Math.min(0, Math.max(spare.x, centred));
  return { x, y: TOP + Math.max(0, spare.y) * 0.3, scale, fitted: true };
}

/** Centres these boxes, as large as fits but no larger than life. */
export function frame(boxes: readonly Rect[], canvas: Extent): Camera {
  const [left, top] = [Math.min(...boxes.map(({ x }) => x)), Math.min(...boxes.map(({ y }) => y))];
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - left;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) - top;
  const fitting = fitScale({ width: width + 2 * EDGE, height: height + 2 * EDGE }, canvas);
  const scale = Math.min(1, Math.max(READABLE, fitting));
  return { x: canvas.width / 2 - (left + width / 2) * scale, y: EDGE - top * scale, scale, fitted: false };
}

export function pan(camera: Camera, x: number, y: number): Camera {
  return { ...camera, x: camera.x + x, y: camera.y + y, fitted: false };
}

/** Zooms, leaving what is at `fixed` on the canvas where it is. */
export function zoom(camera: Camera, factor: number, fixed: Point): Camera {
  const scale = Math.min(LARGEST, Math.max(SMALLEST, camera.scale * factor));
  const ratio = scale / camera.scale;
  const [x, y] = [fixed.x - (fixed.x - camera.x) * ratio, fixed.y - (fixed.y - camera.y) * ratio];
  return { x, y, scale, fitted: false };
}

function centreOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

/** The area that two rectangles share. */
export function overlap(a: Rect, b: Rect): number {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return across > 0 && down > 0 ? across * down : 0;
}

/** The share of a box that is on the canvas, from 0 to 1. */
export function shareInSight(camera: Camera, box: Rect, canvas: Extent): number {
  const shown = onCanvas(camera, box);
  return overlap(shown, { x: 0, y: 0, ...canvas }) / (shown.width * shown.height);
}

/** Zooms on the box nearest the middle of the canvas, since the middle itself is often blank. */
export function zoomOn(camera: Camera, factor: number, boxes: readonly Rect[], canvas: Extent): Camera {
  const middle = centreOf({ x: 0, y: 0, ...canvas });
  const distance = ({ x, y }: Point): number => Math.hypot(x - middle.x, y - middle.y);
  const centres = boxes.map((box) => centreOf(onCanvas(camera, box)));
  const nearest = centres.reduce((best, centre) => (distance(centre) < distance(best) ? centre : best));
  // Zooming in also draws it towards the middle, so that what is round it stays in sight.
  const pull = Math.max(0, 1 - 1 / factor);
  return pan(zoom(camera, factor, nearest), pull * (middle.x - nearest.x), pull * (middle.y - nearest.y));
}

/** Puts a box in the middle of the canvas, at this scale. */
export function centreOn(box: Rect, scale: number, canvas: Extent): Camera {
  const { x, y } = centreOf(box);
  return { x: canvas.width / 2 - x * scale, y: canvas.height / 2 - y * scale, scale, fitted: false };
}

export function onCanvas({ x, y, scale }: Camera, box: Rect): Rect {
  return { x: x + box.x * scale, y: y + box.y * scale, width: box.width * scale, height: box.height * scale };
}

/** Keeps a box where it was on the canvas, although it has moved in the drawing. */
export function holdStill(camera: Camera, was: Rect, now: Rect): Camera {
  const x = was.x + was.width / 2 - (now.x + now.width / 2);
  return pan(camera, x * camera.scale, (was.y - now.y) * camera.scale);
}

/** Leaves a box alone if it is in sight, and otherwise moves just enough to show it. */
export function bringIntoSight(camera: Camera, box: Rect, canvas: Extent): Camera {
  const { x, y, width, height } = onCanvas(camera, box);
  const shift = (start: number, length: number, room: number): number => {
    if (start < 0) return Math.min(2 * EDGE, (room - length) / 2) - start;
    return start + length > room ? Math.max(room - EDGE - length, (room - length) / 2) - start : 0;
  };
  const [dx, dy] = [shift(x, width, canvas.width), shift(y, height, canvas.height)];
  return dx || dy ? pan(camera, dx, dy) : camera;
}
