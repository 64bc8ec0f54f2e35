/** The normal quantile for a 95% interval. */
export const Z_95 = 1.959963984540054;

/** Wilson's score interval for a share seen in `count` trials. */
export function wilsonInterval(share: number, count: number, z: number): [number, number] {
  const centre = share + (z * z) / (2 * count);
  const reach = z * Math.sqrt((share * (1 - share)) / count + (z * z) / (4 * count * count));
  const scale = 1 + (z * z) / count;
  return [Math.max(0, (centre - reach) / scale), Math.min(1, (centre + reach) / scale)];
}

/** Student's quantile for a 95% interval from this many independent draws: its Cornish-Fisher series, past the first two. */
export function quantileFor(draws: number | undefined): number {
  if (draws === undefined) return Z_95;
  const freedom = draws - 1;
  if (freedom < 3) return freedom < 2 ? 12.706 : 4.303;
  const z = Z_95;
  const terms = [
    z,
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
  ];
  return terms.reduce((total, term, power) => total + term / freedom ** power, 0);
}

/** The number of trials for which a share has this Wilson interval. */
export function trialsBehind(share: number, [low, high]: readonly [number, number]): number {
  const end = share - low > high - share ? low : high;
  return (Z_95 * Z_95 * end * (1 - end)) / (share - end) ** 2;
}
