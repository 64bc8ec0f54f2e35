import { quote } from '../../base/wording';
import { lastDouble } from './cuts';
import { cannotReproduce, checkLimit, damagedModel } from './refusals';

/** Stands for every category that the model has never seen. */
export const UNSEEN = Symbol('unseen');

export type Label = number | string;

/** A boolean is spelled as Python writes it in a CSV. */
export function labelOf(value: Label | boolean): Label {
  return typeof value === 'boolean' ? (value ? 'True' : 'False') : value;
}

/** A user's value, or what a step has made of it. NaN is missing. */
export type Cell = Label | typeof UNSEEN;

/** One of the numbers that a library's trees ask about, as a function of one of the user's columns. */
export interface LibraryFeature {
  column: number;
  /** `same` changes only missing values, `rising` never falls as a number rises, and `coded` is any other. */
  kind: 'same' | 'rising' | 'coded';
  of(cell: Cell): Cell;
  /** A number, such as -999, at which `of` does not hold, and what that number gives. */
  exception?: { cell: number; value: Cell };
  /** How many steps made it. */
  steps: number;
}

/** The user's columns, as a model's steps reveal them. */
export class Inputs {
  names: readonly string[] | undefined;
  count = 0;
  /** By column: its categories, if it is a category. */
  readonly labels = new Map<number, Set<Label>>();
  /** Categories whose labels the file lacks, so that they are known only by their codes. */
  readonly coded = new Set<number>();
  private work = 0;

  /** What a step is given: the step before's features or, for the first, the user's own columns. */
  given(features: LibraryFeature[] | undefined, count: number, names?: readonly string[]): LibraryFeature[] {
    checkLimit(count, 'columns');
    this.spend(count);
    if ((features ?? names ?? { length: count }).length !== count) {
      throw damagedModel('its parts disagree on the number of columns');
    }
    if (features) return features;
    this.names = names;
    this.count = count;
    return Array.from({ length: count }, (_, column) => ({
      column,
      kind: 'same',
      of: (cell) => cell,
      steps: 0,
    }));
  }

  /** Shared references let a small pickle describe an endless pipeline, so the work is counted. */
  spend(work: number): void {
    checkLimit((this.work += work), 'work', 'columns and categories handled');
  }

  nameOf({ column }: Pick<LibraryFeature, 'column'>): string {
    return this.names?.[column] ?? `Column ${column + 1}`;
  }

  /** Says that a feature's values are these categories. */
  categorise(feature: LibraryFeature, labels: readonly Label[]): void {
    if (feature.kind === 'coded') return;
    if (feature.kind === 'rising' || feature.exception) {
      throw cannotReproduce(
        `${quote(this.nameOf(feature))} is changed as a number and then used as a category`,
      );
    }
    const known = this.labels.get(feature.column) ?? new Set();
    this.spend(labels.length);
    for (const label of labels) if (!Number.isNaN(label)) known.add(label);
    checkLimit(known.size, 'categories');
    this.labels.set(feature.column, known);
  }

  /** A category as its place among the labels. */
  encode(feature: LibraryFeature, labels: readonly Label[], unseen: number): LibraryFeature {
    this.categorise(feature, labels);
    const codes = new Map<Cell, number>(labels.map((label, code) => [label, code]));
    return followedBy(feature, 'coded', (cell) => (Number.isNaN(cell) ? NaN : (codes.get(cell) ?? unseen)));
  }

  /** A category that the user gives as one of these whole numbers. */
  asCodes(feature: LibraryFeature, codes: readonly number[], unseen: number): LibraryFeature {
    this.categorise(feature, codes);
    return followedBy(feature, 'coded', (cell) => (cell === UNSEEN ? unseen : cell));
  }

  /** The feature with one of its values standing for a missing one. */
  withMissingValue(feature: LibraryFeature, mark: Cell): LibraryFeature {
    if (Number.isNaN(mark)) return feature;
    const replace = (value: Cell): Cell => (value === mark ? NaN : value);
    if (feature.kind === 'coded' || typeof mark !== 'number') return followedBy(feature, 'same', replace);
    const cell = feature.kind === 'same' ? mark : cellThatGives(feature, mark);
    if (feature.exception && feature.exception.cell !== cell) {
      throw cannotReproduce(`two numbers stand for a missing value in ${quote(this.nameOf(feature))}`);
    }
    const changed = followedBy(feature, 'same', (value) => value);
    return {
      ...changed,
      of: (given) => (Number.isNaN(given) ? replace(feature.of(given)) : feature.of(given)),
      exception: changed.exception
        ? { cell, value: replace(changed.exception.value) }
        : feature.of(cell) === mark
          ? { cell, value: NaN }
          : undefined,
    };
  }
}

/** The shortest number that a rising feature turns into this value, if any does. */
function cellThatGives(feature: LibraryFeature, value: number): number {
  const last = lastDouble((cell) => (feature.of(cell) as number) <= value);
  const roundings = Array.from({ length: 17 }, (_, digits) => Number(last.toPrecision(digits + 1)));
  return [0, ...roundings].find((cell) => feature.of(cell) === value) ?? last;
}

export function followedBy(
  feature: LibraryFeature,
  kind: LibraryFeature['kind'],
  step: (cell: Cell) => Cell,
): LibraryFeature {
  checkLimit(feature.steps + 1, 'nesting', 'steps for one column');
  const { column, exception } = feature;
  return {
    column,
    kind: kind === 'same' || feature.kind === 'coded' ? feature.kind : kind,
    of: (cell) => step(feature.of(cell)),
    exception: exception && { cell: exception.cell, value: step(exception.value) },
    steps: feature.steps + 1,
  };
}
