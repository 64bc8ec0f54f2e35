/**
 * Which of two ways a column is written. For numbers, 0 is a decimal point and 1 a decimal comma. For dates, 0 is day
 * first and 1 is month first. For clocks, 0 reads 5:30 as hours and minutes, and 1 as minutes and seconds.
 */
export type Convention = 0 | 1;

/** What a cell could mean, before its column is known. */
export interface Parsed {
  /** Its value under each convention; NaN where it breaks that one. */
  values: readonly [number, number];
  /** A currency, a percent sign or a word beside a number. For a clock, `am` stands for am and pm. */
  unit?: string;
  /** A bound is <5 or 85+. A band is 10-19, and `values` is its middle. */
  form?: 'bound' | 'band';
  /** A band's ends, under each convention. */
  ends?: readonly [low: Parsed['values'], high: Parsed['values']];
  hasTime?: boolean;
  /** A date's year, if it has only two digits. */
  shortYear?: number;
}

export function either(value: number): Parsed['values'] {
  return [value, value];
}

/** The convention that a cell proves, by breaking the other. */
export function provenBy({ values }: Parsed): Convention | undefined {
  if (Number.isNaN(values[1])) return 0;
  return Number.isNaN(values[0]) ? 1 : undefined;
}

/** Whether a cell has a different value under each convention, as 1,234 and 01/02/2024 have. */
export function isAmbiguous(parsed: Parsed): boolean {
  return provenBy(parsed) === undefined && parsed.values[0] !== parsed.values[1];
}
