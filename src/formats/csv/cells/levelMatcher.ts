import { detach, labelKey, tidy, truthOf } from './labels';
import type { MissingMarks } from './missing';
import { losesDigits, readNumber } from './numbers';

/** Matches cells to a model's categories, however they are spelled. Unseen ones are added to `levels`. */
export class LevelMatcher {
  readonly levels: string[];
  /** Cells that were taken for a level which they only resemble, with that level. */
  readonly guesses = new Map<string, string>();
  private readonly byKey: Map<string, number>;
  private readonly byTruth = new Map<boolean | undefined, number>();
  /** Undefined where two levels, such as 7 and 007, are the same number. */
  private readonly byNumber = new Map<number, number | undefined>();

  constructor(
    private readonly known: readonly string[],
    private readonly marks: MissingMarks,
  ) {
    this.levels = [...known];
    const keys = known.map(labelKey);
    this.byKey = new Map(keys.map((key, level) => [key, level]));
    // Training keeps one spelling of each, and those two need not be a pair: Y and No.
    const truths = keys.map(truthOf);
    if (keys.length === 2 && truths.includes(true) && truths.includes(false)) {
      truths.forEach((truth, level) => this.byTruth.set(truth, level));
    }
    known.forEach((label, level) => {
      const value = numberIn(label);
      if (!Number.isNaN(value)) this.byNumber.set(value, this.byNumber.has(value) ? undefined : level);
    });
  }

  /** The cell's index in `levels`, or NaN if it is missing. */
  match(cell: string): number {
    const text = tidy(cell);
    const key = labelKey(text);
    const mark = this.marks.amongLabels(text);
    if (mark === 'certain') return NaN;
    const level = this.byKey.get(key);
    if (mark !== undefined) return level ?? NaN;
    const found = level ?? this.byTruth.get(truthOf(key)) ?? this.guess(text, key);
    if (found !== undefined) return found;
    this.byKey.set(key, this.levels.length);
    return this.levels.push(detach(text)) - 1;
  }

  /** A spreadsheet drops the zeros of 007 and 1.50, and some exports end each line with a full stop. */
  private guess(text: string, key: string): number | undefined {
    const level =
      this.byNumber.get(numberIn(text)) ?? this.byKey.get(key.endsWith('.') ? key.slice(0, -1) : `${key}.`);
    if (level === undefined || level >= this.known.length) return undefined;
    this.guesses.set(text, this.levels[level]);
    return level;
  }
}

function numberIn(text: string): number {
  if (losesDigits(text)) return NaN;
  const [point, comma] = /^[-+\d., %\p{Sc}]+$/u.test(text)
    ? (readNumber(text)?.values ?? [NaN, NaN])
    : [NaN, NaN];
  return Number.isNaN(point) ? comma : point;
}
