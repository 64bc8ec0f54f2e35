import { InputError } from '../../../base/errors';

// SQLite has the tightest limits: before 3.46, 100 places on its parser's stack, and an expression 1,000 high.
export const MOST_NESTED_CASES = 13;
/** The trees of an ensemble start deeper in the expression. */
export const MOST_NESTED_CASES_IN_SUM = 11;
export const MOST_STACK = 60;
export const MOST_HEIGHT = 300;
export const MOST_CHARACTERS = 20_000_000;

export function refuse(reason: string): never {
  throw new InputError(
    'model',
    `This model cannot be one SQL expression: ${reason}. Export it as Python or TypeScript, or train a smaller one.`,
  );
}
