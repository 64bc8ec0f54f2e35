import { appendFileSync, existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { randomLcg, randomNormal } from 'd3-random';

export const WORK_FOLDER = join(tmpdir(), 'dtree-bench');
mkdirSync(WORK_FOLDER, { recursive: true });

/**
 * A seeded CSV of normal columns, kept between runs. The target `y` mixes five of them with noise, and is
 * cut into `classes` classes, or left a number if that is 0.
 */
export function generatedCsv(shape) {
  const {
    rows,
    columns = 20,
    classes = 3,
    decimals = 4,
    missing = 0,
    levels = 0,
    weights = false,
    sorted = false,
  } = shape;
  const path = join(
    WORK_FOLDER,
    `${[rows, columns, classes, decimals, missing, levels, weights, sorted].join('-')}.csv`,
  );
  if (existsSync(path)) return path;

  const random = randomLcg(0.5);
  const normal = randomNormal.source(random)();
  const bin = (value, count) => Math.min(count - 1, Math.floor(count / (1 + Math.exp(-value))));
  const cell = (value, column) => {
    if (random() < missing) return '';
    return levels > 0 && column % 4 === 0 ? `v${bin(1.7 * value, levels)}` : value.toFixed(decimals);
  };
  const line = (row) => {
    const x = Array.from({ length: columns }, (_, column) =>
      sorted && column < columns / 2 ? (6 * row) / rows - 3 + column * 1e-3 * normal() : normal(),
    );
    const y = x[0] + x[1] * x[12] + Math.sin(2 * x[13]) + 0.5 * Math.abs(x[14]) + 0.5 * normal();
    return [
      ...x.map(cell),
      ...(weights ? [(0.5 + random()).toFixed(3)] : []),
      classes ? `c${bin(y - 0.4, classes)}` : y.toFixed(4),
    ].join();
  };
  const partial = `${path}.partial`;
  writeFileSync(
    partial,
    `${[...Array.from({ length: columns }, (_, column) => `x${column}`), ...(weights ? ['w'] : []), 'y']}\n`,
  );
  for (let start = 0; start < rows; start += 2000) {
    appendFileSync(
      partial,
      Array.from({ length: Math.min(2000, rows - start) }, (_, i) => `${line(start + i)}\n`).join(''),
    );
  }
  renameSync(partial, path);
  return path;
}
