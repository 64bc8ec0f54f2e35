/** The normal quantile for a 95% interval. */
export const Z_95 = 1.959963984540054;

/** Wilson's score interval for a share seen in `count` trials. */
export function wilsonInterval(share: number, count: number, z: number): [number, number] {
  const centre = share + (z * z) / (2 * count);
  const reach = z * Math.sqrt((share * (1 - share)) / count + (z * z) / (4 * count * count));
  const scale = 1 + (z * z) / count;
  return [Math.max(0, (centre - reach) / scale), Math.min(1, (centre + reach) / scale)];
}
