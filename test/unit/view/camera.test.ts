import { expect, it } from 'vitest';
import { bringIntoSight, fit, frame, holdStill, onCanvas, zoom } from '../../../src/webview/canvas/camera';

const canvas = { width: 800, height: 600 };
const camera = { x: 30, y: -20, scale: 0.5, fitted: true };
const box = (x, y) => ({ x, y, width: 100, height: 40 });

it('zooms around the pointer', () => {
  const before = onCanvas(camera, box(200, 300));
  expect(onCanvas(zoom(camera, 2, before), box(200, 300))).toEqual({ ...before, width: 100, height: 40 });
});

it('holds a node still when the layout moves it', () => {
  const held = holdStill(camera, box(200, 300), box(640, 380));
  expect(onCanvas(held, box(640, 380))).toEqual(onCanvas(camera, box(200, 300)));
});

it('moves only for a node that is out of sight', () => {
  expect(bringIntoSight(camera, box(200, 300), canvas)).toBe(camera);
  const { x, y, width } = onCanvas(bringIntoSight(camera, box(9000, -500), canvas), box(9000, -500));
  expect([x > 0, x + width < canvas.width, y > 0]).toEqual([true, true, true]);
});

it('closes in on a path at full size', () => {
  const framed = frame([box(3000, 16), box(3200, 140)], canvas);
  expect(onCanvas(framed, box(3100, 16))).toMatchObject({ x: 350, width: 100 });
});

it('centres the root of a tree that is too wide to read whole', () => {
  const root = box(3000, 16);
  const { x, width } = onCanvas(fit({ width: 8000, height: 500 }, root, canvas, 0.5), root);
  expect(x + width / 2).toBe(400);
});
