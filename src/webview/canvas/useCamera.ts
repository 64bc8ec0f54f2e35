import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Drawing, PlacedBox } from '../../present/picture/mermaidSvg';
import { boxId } from '../../present/picture/scene';
import type { Extent, Rect } from '../../present/picture/tidyLayout';
import { nearestNode } from '../../present/place';
import {
  bringIntoSight,
  centreOn,
  COMFORTABLE,
  DISCERNIBLE,
  fit,
  fitScale,
  frame,
  holdStill,
  READABLE,
  shareInSight,
  type Camera,
} from './camera';
import type { Explorer, Move } from './usePlace';

export interface Shot {
  camera: Camera;
  /** Whether the camera travels there, or is there at once. */
  glide: boolean;
}

function placedOf(drawing: Drawing, node: number | undefined): PlacedBox | undefined {
  return node === undefined ? undefined : drawing.boxes.get(boxId(node));
}

function rectOf(drawing: Drawing, node: number | undefined): Rect | undefined {
  return placedOf(drawing, node)?.rect;
}

export function fitDrawing(drawing: Drawing, canvas: Extent, least?: number): Camera {
  const [top] = drawing.boxes.values();
  return fit(drawing, top.rect, canvas, least);
}

export function extentOf(element: HTMLElement | null): Extent {
  return { width: element?.clientWidth ?? 0, height: element?.clientHeight ?? 0 };
}

function sharesInSight(camera: Camera, drawing: Drawing, canvas: Extent): number[] {
  return Array.from(drawing.boxes.values(), ({ rect }) => shareInSight(camera, rect, canvas));
}

/** Whatever has changed under the camera, it never ends on a blank canvas. */
function neverBlank(camera: Camera, drawing: Drawing, canvas: Extent): Camera {
  const seesAny = sharesInSight(camera, drawing, canvas).some((share) => share > 0.5);
  return seesAny ? camera : fitDrawing(drawing, canvas, READABLE);
}

/** A remembered camera may be for another size of window. */
function firstCamera(camera: Camera, drawing: Drawing, canvas: Extent): Camera {
  if (!camera.fitted) return neverBlank(camera, drawing, canvas);
  return fitDrawing(drawing, canvas, Math.min(READABLE, camera.scale));
}

/** The camera once the canvas has gone from one size to another. A tree that was whole in sight stays whole. */
function resized(camera: Camera, { drawing, selected }: Explorer, was: Extent, canvas: Extent): Camera {
  const isWhole = (on: Extent): boolean => sharesInSight(camera, drawing, on).every((share) => share > 0.99);
  if (isWhole(was)) return camera.fitted || !isWhole(canvas) ? fitDrawing(drawing, canvas) : camera;
  const next = camera.fitted ? fitDrawing(drawing, canvas, READABLE) : camera;
  const shown = placedOf(drawing, selected)?.withLabel;
  return shown ? bringIntoSight(next, shown, canvas) : neverBlank(next, drawing, canvas);
}

/** The camera after the place has changed. */
function nextCamera(camera: Camera, before: Explorer, now: Explorer, canvas: Extent): Camera {
  const { drawing, tree } = now;
  const move: Move = now.move === before.move ? { anchor: now.selected, fit: 'if-fitted' } : now.move;
  const { least = READABLE } = move;
  let next = camera;
  if (move.paths && camera.fitted && fitScale(drawing, canvas) < COMFORTABLE) {
    const onPaths = move.paths.flatMap((end) =>
      now.visible.filter((node) => node <= end && end < tree.end[node]),
    );
    next = frame(
      onPaths.flatMap((node) => rectOf(drawing, node) ?? []),
      canvas,
    );
  } else if (move.fit === 'always' || (move.fit && camera.fitted && fitScale(drawing, canvas) >= least)) {
    next = fitDrawing(drawing, canvas, least);
  } else if (drawing !== before.drawing) {
    const anchors = tree.lineage(move.anchor ?? now.visible[0]).reverse();
    for (const anchor of anchors.filter((node) => rectOf(drawing, node))) {
      const was = rectOf(before.drawing, nearestNode(before.tree, tree.pathOf(anchor)));
      if (!was) continue;
      next = holdStill(camera, was, rectOf(drawing, anchor) ?? was);
      break;
    }
  }
  const shown = placedOf(drawing, move.show)?.withLabel;
  if (!shown) return neverBlank(next, drawing, canvas);
  const tooSmall = next.scale < (move.toRead ? READABLE : DISCERNIBLE);
  // The find box floats over the canvas's edge.
  if (tooSmall || (move.toRead && !next.fitted)) return centreOn(shown, tooSmall ? 1 : next.scale, canvas);
  return bringIntoSight(next, shown, canvas);
}

/** The camera, which follows the explorer's moves and the canvas's size. */
export function useCamera(
  canvas: RefObject<HTMLElement | null>,
  explorer: Explorer,
  saved?: Camera,
): [Shot, (change: (camera: Camera) => Camera, glide?: boolean) => void] {
  const [shot, setShot] = useState<Shot>({
    camera: saved ?? { x: 0, y: 0, scale: 1, fitted: true },
    glide: false,
  });
  const aim = (change: (camera: Camera) => Camera, glide = false): void =>
    setShot(({ camera }) => ({ camera: change(camera), glide }));
  const seen = useRef<{ explorer: Explorer; size: Extent }>(undefined);

  /** A click can change the place and, by opening the panel, the canvas at once. The canvas goes first. */
  const keepUp = (now: Explorer): void => {
    const [before, size] = [seen.current, extentOf(canvas.current)];
    if (size.height === 0) return;
    seen.current = { explorer: now, size };
    if (!before) return aim((camera) => firstCamera(camera, now.drawing, size));
    const glide = before.explorer.drawing === now.drawing;
    if (size.width !== before.size.width || size.height !== before.size.height) {
      aim((camera) => resized(camera, before.explorer, before.size, size), glide);
    }
    if (now !== before.explorer) aim((camera) => nextCamera(camera, before.explorer, now, size), glide);
  };
  const latest = useRef(explorer);
  useLayoutEffect(() => keepUp((latest.current = explorer)), [explorer.move, explorer.drawing]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => keepUp(latest.current));
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);

  return [shot, aim];
}
