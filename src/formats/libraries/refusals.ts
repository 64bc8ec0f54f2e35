import { InputError } from '../../base/errors';
import { formatCount } from '../../base/wording';

/** What another library's file may hold. docs/other-models.md lists them. */
export const MODEL_LIMITS = {
  /** Of the file, and of what it decompresses to. */
  bytes: 2 ** 30,
  /** Of a model that is text, which must fit in one string. */
  textBytes: 2 ** 28,
  /** A pickle's instructions, or UBJSON's values, apart from the numbers in arrays. */
  items: 20_000_000,
  /** Containers within containers, and steps within steps. */
  nesting: 64,
  trees: 100_000,
  nodes: 10_000_000,
  /** Nodes times classes, for trees that hold each class's share. */
  nodeValues: 100_000_000,
  /** Before and after each step of a pipeline. */
  columns: 100_000,
  /** Of one column, and classes. */
  categories: 100_000,
  /** Columns handled by a pipeline's steps, and categories sorted by splits, in all. */
  work: 50_000_000,
};

export function damagedModel(cause: string): InputError {
  return new InputError('model', `This model file is damaged: ${cause}.`);
}

/** For a sound file whose answers we could only approximate. */
export function cannotReproduce(cause: string): InputError {
  return new InputError('model', `This model's answers cannot be reproduced exactly: ${cause}.`);
}

export function tooLarge(most: number, things: string): InputError {
  return new InputError('model', `This model is past the limit of ${formatCount(most)} ${things}.`);
}

export function checkLimit(count: number, limit: keyof typeof MODEL_LIMITS, things: string = limit): void {
  if (count > MODEL_LIMITS[limit]) throw tooLarge(MODEL_LIMITS[limit], things);
}
