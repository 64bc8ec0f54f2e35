import type { ReadOptions } from '../source';

/** No one names a category like this. */
const CERTAIN = /^(?:|\?|\\N|<NA>|#(?:N\/A|NA|DIV\/0!|VALUE!|REF!|NAME\?|NUM!|NULL!))$/i;
/** Nearly always missing, but NA is also North America and Namibia. */
const LIKELY = /^(?:NA|N\/A|n\/a|[nN]\.[aA]\.?|NaN|nan|NaT|NULL|null|\(null\))$/;
/** Missing among numbers and dates, but ordinary labels among categories. */
const POSSIBLE = /^(?:na|n\/a|-?nan|null|none|nil|missing|undefined|-+|[–—]|\.{1,3}|\?+)$/i;

export type Certainty = 'certain' | 'likely' | 'possible';

/** The usual marks for a missing value, with the user's changes. */
export class MissingMarks {
  private readonly added: Set<string>;
  private readonly removed: Set<string>;
  /** The added marks that are numbers, which match however the number is spelled. */
  readonly numbers: number[];

  constructor({ missing = [], notMissing = [] }: ReadOptions = {}) {
    const keys = (marks: string[]): Set<string> => new Set(marks.map((mark) => mark.trim().toLowerCase()));
    this.added = keys(missing);
    this.removed = keys(notMissing);
    this.numbers = [...this.added]
      .filter(Boolean)
      .map(Number)
      .filter((value) => !Number.isNaN(value));
  }

  /** How surely a trimmed cell means missing in a column of categories. */
  amongLabels(text: string): Certainty | undefined {
    return text !== '' && this.removed.has(text.toLowerCase()) ? undefined : this.certainty(text);
  }

  /** Whether the user has said what a trimmed cell means. */
  isOverruled(text: string): boolean {
    const key = text.toLowerCase();
    return text !== '' && (this.added.has(key) || this.removed.has(key));
  }

  /** Whether a trimmed cell means missing in a column of numbers or dates. */
  amongValues(text: string): boolean {
    return this.certainty(text) !== undefined;
  }

  private certainty(text: string): Certainty | undefined {
    if (CERTAIN.test(text) || (this.added.size > 0 && this.added.has(text.toLowerCase()))) return 'certain';
    if (LIKELY.test(text)) return 'likely';
    return POSSIBLE.test(text) ? 'possible' : undefined;
  }
}
