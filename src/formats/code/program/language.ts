import type { Cascade } from '../emitter';
import type { Input } from '../inputs';

/** The functions that a program may need. Each language has their source, under these names. */
// prettier-ignore
export type HelperName =
  | 'missing' | 'among' | 'read' | 'tidy' | 'MISSING' | 'labels' | 'exactly' | 'textual' | 'nonnull'
  | 'amount' | 'number' | 'separated' | 'ungrouped' | 'abbreviated' | 'unit' | 'bounded' | 'clock' | 'duration' | 'dates' | 'moment'
  | 'reached' | 'blend' | 'foremost' | 'largest' | 'added' | 'logistic' | 'softmax' | 'exponential';

/** What a function gives. */
export type ResultType = 'text' | 'number' | 'numbers' | 'rates' | 'steps';

/** A language with functions. Whatever names a definition gives its whole text. */
export interface Language extends Cascade {
  nan: string;
  none: string;
  /** What separates top-level definitions. */
  gap: string;
  /** Imports and types. */
  preamble: (inputs: Input[], helpers: ReadonlySet<HelperName>, longestTree: number) => string[];
  helpers: Partial<Record<HelperName, string>>;
  /** A function of a row as the user has it. Its body sees the cells as `row`, once they are read. */
  entry: (name: string, type: ResultType, body: string[], reads: boolean) => string;
  /** A function of a row that has been read. */
  inner: (name: string, type: ResultType, body: string[]) => string;
  constant: (name: string, value: string, type: string) => string;
  local: (name: string, value: string) => string;
  /** A mapping from each key to its value. */
  mapping: (entries: [key: string, value: string][]) => string;
  has: (mapping: string, key: string) => string;
}
