import { quote } from '../../base/wording';
import type { Split } from '../../model/node';
import { lastDouble } from './cuts';
import { UNSEEN, type Cell, type Inputs, type LibraryFeature } from './features';
import { cannotReproduce, damagedModel } from './refusals';

/** What a library's node asks of a feature. */
export interface Question {
  feature: number;
  /** The greatest double that goes left, or for a category whether a code does. */
  left: number | ((code: number) => boolean);
  missingLeft: boolean;
}

/** A question in the user's own column. If it is `flipped`, its first branch is the library's right. */
export interface Translation {
  split: Split;
  flipped?: boolean;
}

/** Puts a library's questions in the user's columns and units, so that every value goes the same way. */
export class Translator {
  private readonly known = new Map<string, Translation>();
  /** By column: whether a feature's exception has gone with the numbers beside it, and with missing values. */
  private readonly exceptions = new Map<number, { cell: number; asNumber: boolean; asMissing: boolean }>();

  /** `learnedMissing` has the features in which training is known to have met missing values. */
  constructor(
    private readonly inputs: Inputs,
    private readonly features: readonly LibraryFeature[],
    private readonly learnedMissing: ReadonlySet<number>,
  ) {}

  translate(question: Question): Translation {
    const feature = this.features[question.feature] as LibraryFeature | undefined;
    if (!feature || Number.isNaN(question.left)) throw damagedModel('a split has no column or no cut');
    const isCategory = this.inputs.labels.has(feature.column);
    const make = (): Translation =>
      isCategory ? this.byCategory(feature, question) : this.byNumber(feature, question);
    if (typeof question.left !== 'number' || (feature.kind === 'same' && !isCategory)) return make();
    const key = `${question.feature} ${question.left} ${question.missingLeft}`;
    const translation = this.known.get(key) ?? make();
    this.known.set(key, translation);
    return translation;
  }

  /** The number that must be read as missing in a column, if one must. */
  missingValue(column: number): number | undefined {
    const exception = this.exceptions.get(column);
    if (!exception || exception.asNumber) return undefined;
    if (exception.asMissing) return exception.cell;
    throw cannotReproduce(
      `it takes ${exception.cell} in ${quote(this.inputs.nameOf({ column }))} for a missing value, and yet ` +
        'treats it unlike one (XGBoost does so with the zeros of a sparse matrix)',
    );
  }

  private branchOf(feature: LibraryFeature, { left, missingLeft }: Question, value: Cell): number {
    if (typeof value !== 'number') {
      throw cannotReproduce(`${quote(this.inputs.nameOf(feature))} is used as a number and as a category`);
    }
    if (Number.isNaN(value)) return missingLeft ? 0 : 1;
    return (typeof left === 'number' ? value <= left : left(value)) ? 0 : 1;
  }

  private byCategory(feature: LibraryFeature, question: Question): Translation {
    const { column } = feature;
    const labels = this.inputs.labels.get(column) ?? new Set();
    const branchOf = (cell: Cell): number => this.branchOf(feature, question, feature.of(cell));
    this.inputs.spend(labels.size);
    const groups: number[][] = [[], []];
    [...labels].forEach((label, level) => groups[branchOf(label)].push(level));
    const [otherwise, missing] = [branchOf(UNSEEN), branchOf(NaN)];
    if (groups[missing].length === 0 && missing !== otherwise) {
      return {
        split: { column, groups: [groups[otherwise]], missing: 1, otherwise: 0 },
        flipped: missing === 0,
      };
    }
    const isWorthSaying =
      missing !== otherwise || groups[missing].length === 0 || this.learnedMissing.has(question.feature);
    return { split: { column, groups, missing: isWorthSaying ? missing : undefined, otherwise } };
  }

  private byNumber(feature: LibraryFeature, question: Question): Translation {
    const { column, kind, exception } = feature;
    const branchOf = (cell: number): number => this.branchOf(feature, question, feature.of(cell));
    const cut =
      kind === 'same' && typeof question.left === 'number'
        ? question.left
        : lastDouble((cell) => branchOf(cell) === 0);
    const missing = branchOf(NaN);
    if (exception) {
      const branch = this.branchOf(feature, question, exception.value);
      const soFar = this.exceptions.get(column) ?? { cell: exception.cell, asNumber: true, asMissing: true };
      soFar.asNumber &&= branch === Number(exception.cell > cut);
      soFar.asMissing &&= branch === missing && soFar.cell === exception.cell;
      this.exceptions.set(column, soFar);
    }
    if ((cut >= Number.MAX_VALUE && missing === 1) || (cut === -Infinity && missing === 0)) {
      return { split: { column, missing: 1, otherwise: 0 }, flipped: missing === 0 };
    }
    const threshold = Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, cut));
    const isLearned = this.learnedMissing.has(question.feature);
    return { split: { column, threshold, missing: isLearned ? missing : undefined, otherwise: missing } };
  }
}
