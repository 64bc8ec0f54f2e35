import { sum, zeros } from '../../base/arrays';
import { InputError } from '../../base/errors';
import type { TrainOptions } from '../../base/options';
import { quote } from '../../base/wording';
import { splitPair } from '../../table/names';
import type { Table } from '../../table/table';

/** The least and the most that the rate, or the mean, of any leaf below a node may be. */
export type Bounds = readonly [low: number, high: number];

export const UNBOUNDED: Bounds = [-Infinity, Infinity];

/** Columns along which the answer may move only one way. */
export interface Monotone {
  /** By column: 1 if the answer never falls as it rises, -1 if it never rises, else 0. */
  directions: number[];
  /** The class whose rate is the answer. */
  label: number;
}

const DIRECTIONS = new Map([
  ['up', 1],
  ['down', -1],
]);

/** What the options ask for. The class is for the caller to settle. */
export function monotoneOf({ columns }: Table, { monotone = [] }: TrainOptions): Monotone | undefined {
  if (monotone.length === 0) return undefined;
  const names = columns.map(({ schema }) => schema.name);
  const directions = zeros(columns.length);
  for (const text of monotone) {
    const [name, word] = splitPair(text, names);
    const column = names.indexOf(name);
    const direction = DIRECTIONS.get(word.trim().toLowerCase());
    if (column < 0 || !direction)
      throw new InputError('usage', `Monotone columns: ${quote(text)} must be COLUMN=up or COLUMN=down.`);
    if (directions[column] === -direction)
      throw new InputError('usage', `Monotone columns: ${quote(name)} cannot go both up and down.`);
    const { used, levels } = columns[column].schema;
    if (used && levels)
      throw new InputError(
        'usage',
        `Monotone columns: the labels of ${quote(name)} have no order. Give them one with Ordered labels (--ordered).`,
      );
    directions[column] = direction;
  }
  return { directions, label: 0 };
}

/**
 * Narrows each branch's bounds. Two sides of a cut on a monotone column keep to their own side of the middle, so no
 * later split can put them out of order. A split that would leave its bounds is not made: no rate is ever adjusted.
 */
export function boundsBelow(bounds: Bounds, direction: number, rates: () => number[]): [Bounds, Bounds] {
  if (direction === 0) return [bounds, bounds];
  const [low, high] = bounds;
  const middle = Math.min(high, Math.max(low, sum(rates()) / 2));
  const [lower, upper]: Bounds[] = [
    [low, middle],
    [middle, high],
  ];
  return direction > 0 ? [lower, upper] : [upper, lower];
}
