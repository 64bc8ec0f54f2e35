import type { Score } from '../../../engine/model/schema';

export type ClassScore = Extract<Score, { metric: 'accuracy' }>;

export interface Cell {
  actual: number;
  predicted: number;
}

export function sameCell(a: Cell | undefined, b: Cell): boolean {
  return a?.actual === b.actual && a.predicted === b.predicted;
}

const alphabet = new Intl.Collator('en', { numeric: true });

/** The classes with the most rows, in the order of their names, where a reader can look one up. */
export function largestClasses({ classes }: ClassScore, most: number): number[] {
  return [...classes.keys()]
    .sort((a, b) => classes[b].rows - classes[a].rows)
    .slice(0, most)
    .sort((a, b) => alphabet.compare(classes[a].label, classes[b].label));
}

/** The wrong cells that hold the most rows, fullest first. */
export function commonestMistakes({ confusion }: ClassScore, most: number): Cell[] {
  return confusion
    .flatMap((row, actual) =>
      row.flatMap((rows, predicted) => (rows > 0 && actual !== predicted ? [{ actual, predicted }] : [])),
    )
    .sort((a, b) => confusion[b.actual][b.predicted] - confusion[a.actual][a.predicted])
    .slice(0, most);
}

const MOVES = new Map([
  ['ArrowUp', [-1, 0]],
  ['ArrowDown', [1, 0]],
  ['ArrowLeft', [0, -1]],
  ['ArrowRight', [0, 1]],
]);

/** The next cell in an arrow key's direction, among the classes shown. */
export function neighbour(shown: readonly number[], from: Cell, key: string): Cell | undefined {
  const move = MOVES.get(key);
  if (!move) return undefined;
  const step = (label: number, by: number): number => shown[shown.indexOf(label) + by] ?? label;
  return { actual: step(from.actual, move[0]), predicted: step(from.predicted, move[1]) };
}
