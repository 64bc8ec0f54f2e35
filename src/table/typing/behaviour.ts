import { countsOf, sum, zeros } from '../../base/arrays';
import type { TextCollector } from './collectors';

/** Another column's value in a row: a number, or any code for a label. NaN if it is missing. */
export interface Witness {
  isOrdered: boolean;
  at(row: number): number;
}

const ROWS_COMPARED = 500;
const BINS = { ordered: 4, labels: 8 };
/** Chance passes this once in 10,000 tries. */
const SURPRISING = 3.72;

/** For each group of a column's texts, whether rows differ in some witness according to which text they have. */
export function behaveDifferently(
  cells: TextCollector,
  groups: readonly number[][],
  witnesses: readonly Witness[],
): boolean[] {
  const rowsOf = new Map(groups.flat().map((code) => [code, { seen: 0, rows: [] as number[] }]));
  if (rowsOf.size === 0) return [];
  cells.values.forEach((code, row) => {
    const found = rowsOf.get(code);
    // Spread evenly, since the file may be sorted.
    if (found && found.seen++ % Math.ceil(cells.counts[code] / ROWS_COMPARED) === 0) found.rows.push(row);
  });
  return groups.map((group) =>
    witnesses.some((witness) => {
      const samples = group.map((code) => rowsOf.get(code)?.rows.map((row) => witness.at(row)) ?? []);
      return surprise(tabulate(samples, witness.isOrdered)) > SURPRISING;
    }),
  );
}

/** Counts each sample by quartile, or by the commonest labels. The last bin takes the rest. */
function tabulate(samples: number[][], isOrdered: boolean): number[][] {
  const all = Float64Array.from(samples.flat().filter((value) => !Number.isNaN(value))).sort();
  const edges = isOrdered
    ? zeros(BINS.ordered).map((_, bin) => all[Math.ceil(((bin + 1) * all.length) / BINS.ordered) - 1])
    : countsOf(all)
        .sort((a, b) => b[1] - a[1])
        .slice(0, BINS.labels)
        .map(([label]) => label);
  return samples.map((sample) => {
    const bins = zeros(edges.length + 1);
    for (const value of sample) {
      const bin = edges.findIndex((edge) => (isOrdered ? value <= edge : value === edge));
      bins[bin < 0 ? edges.length : bin]++;
    }
    return bins;
  });
}

/** The G-test of independence, as standard deviations by Wilson and Hilferty's approximation. */
function surprise(table: number[][]): number {
  const rows = table.map(sum);
  const columns = table[0].map((_, bin) => sum(table.map((row) => row[bin])));
  const total = sum(rows);
  const freedom = (rows.length - 1) * (columns.filter(Boolean).length - 1);
  const terms = table.flatMap((row, at) =>
    row.map((count, bin) => count && count * Math.log((count * total) / (rows[at] * columns[bin]))),
  );
  const variance = 2 / (9 * freedom);
  return (Math.cbrt((2 * sum(terms)) / freedom) - 1 + variance) / Math.sqrt(variance);
}
