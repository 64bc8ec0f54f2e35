import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Drawing } from '../../present/picture/mermaidSvg';
import { boxId } from '../../present/picture/scene';
import type { Extent, Rect } from '../../present/picture/tidyLayout';
import { nearestNode } from '../../present/place';
import {
  bringIntoSight,
  COMFORTABLE,
  fit,
  fitScale,
  frame,
  holdStill,
  READABLE,
  type Camera,
} from './camera';
import type { Explorer, Move } from './usePlace';

export interface Shot {
  camera: Camera;
  /** Whether the camera travels there, or is there at once. */
  glide: boolean;
}

function rectOf(drawing: Drawing, node: number | undefined): Rect | undefined {
  return node === undefined ? undefined : drawing.boxes.get(boxId(node))?.rect;
}

export function fitDrawing(drawing: Drawing, canvas: Extent, least?: number): Camera {
  const [top] = drawing.boxes.values();
  return fit(drawing, top.rect, canvas, least);
}

export function sizeOf(element: HTMLElement | null): Extent {
  return { width: element?.clientWidth ?? 0, height: element?.clientHeight ?? 0 };
}

/** Fits a canvas of another size, no smaller than can be read unless the user had fitted it smaller. */
function refit(camera: Camera, { drawing }: Explorer, canvas: Extent): Camera {
  return fitDrawing(drawing, canvas, Math.min(READABLE, camera.scale));
}

/** The camera after the place, or the canvas's size, has changed. */
function nextCamera(camera: Camera, before: Explorer, now: Explorer, canvas: Extent): Camera {
  const { drawing, tree } = now;
  const move: Move =
    now.move === before.move ? { anchor: now.selected, show: now.selected, fit: 'if-fitted' } : now.move;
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
  const shown = rectOf(drawing, move.show);
  return shown ? bringIntoSight(next, shown, canvas) : next;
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
  const seen = useRef<Explorer>(undefined);

  useLayoutEffect(() => {
    const before = seen.current;
    seen.current = explorer;
    const size = sizeOf(canvas.current);
    if (before)
      aim((camera) => nextCamera(camera, before, explorer, size), before.drawing === explorer.drawing);
    else aim((camera) => (camera.fitted ? refit(camera, explorer, size) : camera));
  }, [explorer.move, explorer.drawing]);

  useLayoutEffect(() => {
    let last = sizeOf(canvas.current);
    const observer = new ResizeObserver(() => {
      const [size, now] = [sizeOf(canvas.current), seen.current];
      if (!now || size.height === 0 || (size.width === last.width && size.height === last.height)) return;
      last = size;
      aim((camera) =>
        camera.fitted && now.selected === undefined
          ? refit(camera, now, size)
          : nextCamera(camera, now, now, size),
      );
    });
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);

  return [shot, aim];
}
