import { useRef } from 'preact/hooks';
import type { Point } from '../../present/picture/tidyLayout';
import { pan, zoom, type Camera } from './camera';

/** A press that moves less than this is a click. */
const DRAG_START = 4;
/** A mouse wheel reports far larger steps than a pinch does. */
const LARGEST_WHEEL_STEP = 30;

interface Gestures {
  onPointerDown: (event: PointerEvent) => void;
  onPointerMove: (event: PointerEvent) => void;
  onWheel: (event: WheelEvent) => void;
  /** Whether the latest press became a drag. */
  dragged: () => boolean;
}

/** Dragging pans, and Ctrl with the wheel or a pinch zooms. The wheel alone pans, unless the page needs it. */
export function useGestures(aim: (change: (camera: Camera) => Camera) => void, inPage: boolean): Gestures {
  const press = useRef<Point & { dragged: boolean }>(undefined);
  return {
    dragged: () => press.current?.dragged ?? false,
    onPointerDown({ clientX: x, clientY: y }) {
      press.current = { x, y, dragged: false };
    },
    onPointerMove(event) {
      if (!press.current || event.buttons === 0) return;
      const [dx, dy] = [event.clientX - press.current.x, event.clientY - press.current.y];
      if (!press.current.dragged && Math.hypot(dx, dy) < DRAG_START) return;
      press.current = { x: event.clientX, y: event.clientY, dragged: true };
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      aim((camera) => pan(camera, dx, dy));
    },
    onWheel(event) {
      const { deltaX, deltaY } = event;
      if (event.ctrlKey || event.metaKey) {
        const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
        const step = Math.max(-LARGEST_WHEEL_STEP, Math.min(LARGEST_WHEEL_STEP, deltaY));
        aim((camera) =>
          zoom(camera, 2 ** (-step / 120), { x: event.clientX - left, y: event.clientY - top }),
        );
      } else if (inPage) return;
      else
        aim((camera) => (event.shiftKey ? pan(camera, -deltaX - deltaY, 0) : pan(camera, -deltaX, -deltaY)));
      event.preventDefault();
    },
  };
}
