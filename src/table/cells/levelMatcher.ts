import type { Reading } from '../reading';
import { detach, labelKey, tidy, truthOf } from './labels';
import { anyOf, certaintyOf } from './missing';
import { numberIn } from './numbers';

/** Matches cells to a model's categories. Unseen ones are added to `levels`. */
export class LevelMatcher {
  readonly levels: string[];
  /** Cells that were taken for a level which they only resemble, with that level. */
  readonly guesses = new Map<string, string>();
  private readonly written = new Map<string, number>();
  /** By `labelKey`, truth and number. Undefined where two levels, such as 7 and 007, are alike. */
  private readonly alike = new Map<string | boolean | number, number | undefined>();
  private readonly isMark: (text: string) => boolean;
  private readonly isLabel: (text: string) => boolean;

  constructor({ levels = [], spellings = [], missingMarks, exact }: Reading, notMissing?: readonly string[]) {
    this.levels = [...levels];
    this.isMark = anyOf(missingMarks);
    this.isLabel = anyOf(notMissing);
    const { written, alike } = this;
    levels.forEach((label, level) => written.set(tidy(label), level));
    for (const [text, label] of spellings) {
      const level = written.get(label);
      if (level !== undefined) written.set(tidy(text), level);
    }
    if (exact) return;
    // Training keeps one spelling of each truth, and those two need not be a pair: Y and No.
    const truths = levels.map((label) => truthOf(labelKey(label)));
    const areTruths = levels.length === 2 && truths.includes(true) && truths.includes(false);
    levels.map(tidy).forEach((label, level) => {
      for (const key of [labelKey(label), numberIn(label), areTruths ? truths[level] : undefined])
        if (key !== undefined) alike.set(key, alike.has(key) ? undefined : level);
    });
  }

  /** The cell's index in `levels`, or NaN if it is missing. */
  match(cell: string): number {
    const text = tidy(cell);
    const { written, alike } = this;
    const known = written.get(text);
    if (known !== undefined) return known;
    if (this.isMark(text) && !this.isLabel(text)) return NaN;
    const key = labelKey(text);
    const level = alike.get(key) ?? alike.get(truthOf(key) ?? '');
    if (level !== undefined)
      return /\p{Ll}\p{Lu}/u.test(`${text} ${this.levels[level]}`) ? this.guess(text, level) : level;
    if (certaintyOf(text) !== undefined && !this.isLabel(text)) return NaN;
    // A spreadsheet drops the zeros of 007 and 1.50, and some exports end each line with a full stop.
    const similar =
      alike.get(numberIn(text) ?? '') ?? alike.get(key.endsWith('.') ? key.slice(0, -1) : `${key}.`);
    if (similar !== undefined) return this.guess(text, similar);
    written.set(text, this.levels.length);
    return this.levels.push(detach(text)) - 1;
  }

  private guess(text: string, level: number): number {
    this.guesses.set(text, this.levels[level]);
    return level;
  }
}
