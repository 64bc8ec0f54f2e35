import type { Band, Ranking } from '../../model/scoreSchema';

/** A rate cut down to its first digits. With two, it is the highest cut-off on offer that the rate reaches. */
export function roundedDown(rate: number, digits = 2): number {
  if (!(rate > 0)) return 0;
  const scale = 10 ** (digits - 1 - Math.floor(Math.log10(rate) + 1e-12));
  return Math.floor(rate * scale + 1e-9) / scale;
}

/** Joins the bands that fall in one bin, so that no row is stored and any cut-off of two digits is still exact. */
export function rankRates(bands: Iterable<Band>): Ranking {
  return merged(bands, ([rate]) => roundedDown(rate)).map(([rate, rows, total]) => [
    roundedDown(rate, 4),
    rows,
    total,
  ]);
}

/** Joins neighbouring bands into at most this many, of about equal rows. */
export function rankInParts(bands: readonly Band[], parts: number): Ranking {
  const size = bands.reduce((rows, band) => rows + band[1], 0) / parts;
  let before = 0;
  return merged(bands, ([, rows]) => Math.floor(((before += rows) - rows / 2) / size));
}

/** `binOf` is called on each band in turn, from the highest answer down. */
function merged(bands: Iterable<Band>, binOf: (band: Band) => number): Ranking {
  const ranking: Ranking = [];
  let bin = NaN;
  for (const band of [...bands].filter(([, rows]) => rows > 0).sort(([a], [b]) => b - a)) {
    const [answer, rows, total] = band;
    if (bin !== (bin = binOf(band))) ranking.push([answer, 0, 0]);
    const last = ranking[ranking.length - 1];
    last[0] += ((answer - last[0]) * rows) / (last[1] += rows);
    last[2] += total;
  }
  return ranking;
}

/** The rows, and the sum of their targets, down to the end of each band. It starts at none. */
export function cumulated(ranking: Ranking): { rows: number; total: number }[] {
  const sums = [{ rows: 0, total: 0 }];
  for (const [, rows, total] of ranking) {
    const last = sums[sums.length - 1];
    sums.push({ rows: last.rows + rows, total: last.total + total });
  }
  return sums;
}

/** Gives the rate, or the mean, of the rows that lie between two shares of the way down a ranking. */
export function stretchesOf(ranking: Ranking): (from: number, to: number) => number {
  const sums = cumulated(ranking);
  const { rows } = sums[ranking.length];
  const totalTo = (share: number): number => {
    const place = Math.max(
      0,
      sums.findLastIndex((sum) => sum.rows < share * rows),
    );
    const [, size, total] = ranking[Math.min(place, ranking.length - 1)];
    return sums[place].total + (total * (share * rows - sums[place].rows)) / size;
  };
  return (from, to) => (totalTo(to) - totalTo(from)) / ((to - from) * rows);
}
