import type { TrainOptions } from '../../base/options';

/** A CSV to read: a file on disk, an editor's unsaved text, or bytes from another file system. */
export type CsvSource = {
  /** The file's name, for messages. */
  name: string;
} & ({ path: string } | { text: string } | { bytes: Uint8Array });

/** How one file is spelled. Whatever is not given is worked out from the file, but for the encoding. */
export type ReadOptions = Pick<
  TrainOptions,
  | 'delimiter'
  | 'encoding'
  | 'firstLine'
  | 'keepScale'
  | 'header'
  | 'missing'
  | 'notMissing'
  | 'decimal'
  | 'dateOrder'
  | 'firstYear'
  | 'allRows'
>;
