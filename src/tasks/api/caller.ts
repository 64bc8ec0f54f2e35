import { InputError } from '../../base/errors';
import type { CsvSource } from '../../formats/csv/source';

export interface Progress {
  message: string;
  /** Of the whole job, from 0 to 1. */
  fraction?: number;
}

/** Finds the CSVs that a model links to. Only the caller knows where the model is, and what is unsaved. */
export interface Links {
  /** Text that changes whenever the CSV does. Undefined if there is no such file. */
  stampOf(link: string): Promise<string | undefined>;
  sourceOf(link: string): Promise<CsvSource>;
}

/** What a running task can ask of whoever called it. */
export interface Caller {
  links?: Links;
  onProgress?: (progress: Progress) => void;
  /** Throws `Cancelled` once the job is no longer wanted. */
  checkpoint?: () => void;
}

/** What a job rejects with when it is stopped on purpose. */
export class Cancelled extends Error {
  constructor() {
    super('Cancelled.');
  }
}

export function fileMissing(link: string): InputError {
  return new InputError(
    'data-missing',
    `${link} cannot be found. It may have been moved, renamed or deleted.`,
  );
}
