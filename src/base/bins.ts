/** Which of `bins` equal bins from `min` to `max` holds a value. Anything beyond them counts in an end bin. */
export function binOf(value: number, min: number, max: number, bins: number): number {
  const position = (value / 2 - min / 2) / (max / 2 - min / 2);
  return position > 0 ? Math.min(bins - 1, Math.floor(position * bins)) : 0;
}
