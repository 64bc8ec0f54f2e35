import type { Tree } from '../model/tree';
import { countOf, formatNumber } from './numbers';

/** XGBoost keeps no counts of rows, only the sum of their hessians, which it calls cover. */
export function countsRows({ stats }: Tree): boolean {
  return !Number.isNaN(stats.samples[0]);
}

/** By node: its rows, or else its cover. */
export function bulkOf(tree: Tree): Float64Array {
  return (countsRows(tree) ? undefined : tree.stats.weight) ?? tree.stats.samples;
}

/** "150 rows", or "cover 37.5". */
export function bulkWords(tree: Tree, amount: number): string {
  return countsRows(tree) ? countOf(amount, 'row') : `cover ${formatNumber(amount)}`;
}
