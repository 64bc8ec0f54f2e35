import type { Score } from '../../../model/scoreSchema';

export type ClassScore = Extract<Score, { metric: 'accuracy' }>;

export interface MatrixCell {
  actual: number;
  predicted: number;
}

export function sameCell(a: MatrixCell | undefined, b: MatrixCell): boolean {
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
export function commonestMistakes({ confusion }: ClassScore, most: number): MatrixCell[] {
  return confusion
    .flatMap((row, actual) =>
      row.flatMap((rows, predicted) => (rows > 0 && actual !== predicted ? [{ actual, predicted }] : [])),
    )
    .sort((a, b) => confusion[b.actual][b.predicted] - confusion[a.actual][a.predicted])
    .slice(0, most);
}

/** The cells that hold rows, line by line, among the classes shown. */
export function cellsWithRows({ confusion }: ClassScore, shown: readonly number[]): MatrixCell[] {
  return shown.flatMap((actual) =>
    shown.filter((predicted) => confusion[actual][predicted] > 0).map((predicted) => ({ actual, predicted })),
  );
}

/** Where an arrow key leads among filled cells: along them, or to the nearest in the next line that has any. */
export function neighbour(
  filled: readonly MatrixCell[],
  shown: readonly number[],
  from: number,
  key: string,
): number | undefined {
  const step = key === 'ArrowLeft' || key === 'ArrowUp' ? -1 : 1;
  if (key === 'ArrowLeft' || key === 'ArrowRight') return filled[from + step] ? from + step : from;
  if (key !== 'ArrowUp' && key !== 'ArrowDown') return undefined;
  let to = from;
  while (filled[to]?.actual === filled[from].actual) to += step;
  if (!filled[to]) return from;
  const distance = (at: number): number =>
    Math.abs(shown.indexOf(filled[at].predicted) - shown.indexOf(filled[from].predicted));
  while (filled[to + step]?.actual === filled[to].actual && distance(to + step) < distance(to)) to += step;
  return to;
}
