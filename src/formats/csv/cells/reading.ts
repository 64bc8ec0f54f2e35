import type { ColumnSchema } from '../../../table/columnSchema';

/**
 * Which of two ways a column is written. For numbers, 0 is a decimal point and 1 a decimal comma.
 * For dates, 0 is day first and 1 is month first.
 */
export type Convention = 0 | 1;

/** The options' words for each convention. */
export const DATE_ORDERS = ['dmy', 'mdy'] as const;
export const DECIMAL_MARKS = ['point', 'comma'] as const;

/** The convention that a date order stands for. Year first says nothing about 01/02/2024. */
export function conventionOf(order: ColumnSchema['dateOrder']): Convention | undefined {
  return order && order !== 'ymd' ? (DATE_ORDERS.indexOf(order) as Convention) : undefined;
}

/** What a cell could mean. */
export interface Reading {
  /** Its value under each convention; NaN where it breaks that one. */
  values: [number, number];
  /** A currency, a percent sign or a word beside a number. */
  unit?: string;
  hasTime?: boolean;
}

/** The convention that a cell proves, by breaking the other. */
export function provenBy({ values }: Reading): Convention | undefined {
  if (Number.isNaN(values[1])) return 0;
  return Number.isNaN(values[0]) ? 1 : undefined;
}

/** The convention with more proofs, unless they are level. */
export function likelier(proofs: readonly [number, number]): Convention | undefined {
  if (proofs[0] === proofs[1]) return undefined;
  return proofs[0] > proofs[1] ? 0 : 1;
}
