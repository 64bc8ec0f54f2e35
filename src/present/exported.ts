export interface Exported {
  text: string;
  /** What was left out, to tell the user. */
  note?: string;
}
