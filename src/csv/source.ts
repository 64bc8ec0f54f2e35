/** A CSV to read: a file on disk, an editor's unsaved text, or bytes from another file system. */
export type CsvSource = {
  /** The file's name, for messages. */
  name: string;
} & ({ path: string } | { text: string } | { bytes: Uint8Array });
