import type { TrainOptions } from '../base/options';
import type { Warning } from '../base/warning';
import type { ColumnSchema } from './columnSchema';

/** A column's description and its cells. */
export interface Column {
  schema: ColumnSchema;
  /**
   * One value for each row, NaN where missing: a number, a date as milliseconds since 1970 (UTC),
   * or an index into `schema.levels`. Where labels are not kept, equal ones have equal numbers. Empty if it was not read.
   */
  values: Float64Array;
}

/**
 * Typed columns. A table read for a model has the model's columns in the model's order, and its
 * `levels` start with the model's, so an index past those is a category that training never saw.
 */
export interface Table {
  rowCount: number;
  columns: Column[];
  /** The line of the file, from 1, on which each row starts. */
  lines: Uint32Array;
}

/** A table read for training. Rows without a target are left out of it. */
export interface TrainingTable extends Table {
  /** Index of the target: a category column for classification, a number column for regression. */
  target: number;
  /** The options that it was read with, naming each column exactly. */
  options: TrainOptions;
  /** Data rows in the file, with those that have no target. */
  rowsRead: number;
  /** SHA-256 of the file's text, with LF line ends and no byte order mark. */
  hash: string;
  warnings: Warning[];
}

const LEAST_BYTES_IN_OWN_PAGES = 2 ** 18;

/**
 * Memory that worker threads can read without a copy. A growable buffer gets pages of its own, which go back to
 * the system when a tree is closed; the C allocator would keep them. Views must state their length to stay fast.
 */
function sharedBuffer(bytes: number): SharedArrayBuffer {
  return new SharedArrayBuffer(bytes, bytes < LEAST_BYTES_IN_OWN_PAGES ? {} : { maxByteLength: bytes });
}

export function sharedFloat64(length: number): Float64Array {
  return new Float64Array(sharedBuffer(length * Float64Array.BYTES_PER_ELEMENT), 0, length);
}

export function sharedInt32(length: number): Int32Array {
  return new Int32Array(sharedBuffer(length * Int32Array.BYTES_PER_ELEMENT), 0, length);
}
