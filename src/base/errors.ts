/** Why a job was refused. The command line exits with 2 for `usage` and 1 for the rest. */
export type ErrorKind = 'usage' | 'data' | 'encoding' | 'model' | 'data-changed' | 'data-missing';

/** A fault in the user's input. Its message names the cause and is shown as it is. */
export class InputError extends Error {
  constructor(
    readonly kind: ErrorKind,
    message: string,
  ) {
    super(message);
    this.name = 'InputError';
  }
}
