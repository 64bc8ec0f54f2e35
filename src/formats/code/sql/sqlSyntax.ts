import type { Cascade } from '../emitter';

/** A value under a name, which later layers and the body can use. */
export interface NamedValue {
  name: string;
  type: 'text' | 'number';
  lines: string[];
}

export interface Layer {
  name: string;
  note?: string;
  bindings: NamedValue[];
}

export interface SqlSyntax extends Cascade {
  /** A column of the user's table. `cell` is the same column once it has been read. */
  column: (name: string) => string;
  /** One expression that works out each layer in turn, once for each row, and then the body. */
  select: (body: string[], layers: Layer[]) => string[];
  refer: (layer: string, name: string) => string;
  /** A column of any type as text, without its padding. */
  trimmed: (column: string, constant: (name: string, text: string) => string) => string;
  concat: (...texts: string[]) => string;
  length: (text: string) => string;
  /** Drops any of these characters from one end. */
  strip: (end: 'start' | 'end', text: string, characters: string) => string;
  /** Tests that all hold for a plain number. */
  isNumeral: (text: string) => string[];
  toNumber: (text: string) => string;
  /** A whole number as its digits. */
  digits: (number: string) => string;
  /** Stops the query, with the message if the database can show it. */
  fail: (message: string, type: NamedValue['type']) => string;
  /** Where a double loses digits as text: the column's own value, if `text` is all of it. */
  ownNumber?: (column: string, text: string) => string;
  isText?: (column: string) => string;
  /** An ISO 8601 time that ends in an offset such as +02:00, in UTC. */
  inUtc?: (text: string) => string;
  /** Whether the quoted name of an absent column can be taken for a string. */
  mistakesNames?: true;
  /** Whether a layer cannot use a column whose name it gives anew, as in DuckDB. */
  hidesColumns?: true;
  usage: string[];
}

export const DIGITS = '0123456789';
/** The name of the layer whose bindings are named as the columns are. */
export const CELLS = 'cells';
