import * as v from 'valibot';

/** How a column's cells become values. Training settles it, the model stores it, and `cellReader` applies it. */
export const readingSchema = v.object({
  type: v.picklist(['number', 'date', 'category', 'text']),
  /** A category's labels in order of first appearance. Kept only for used columns and the target. */
  levels: v.optional(v.array(v.string())),
  /** Other ways that training's cells wrote a level: the cell, then the level's label. */
  spellings: v.optional(v.array(v.tuple([v.string(), v.string()]))),
  /** Labels match only as written, in their letter case. Numbers take no bounds such as <5, and their unit in one form. */
  exact: v.optional(v.boolean()),
  /** The marks for missing that training met or was given. The usual marks count too, unless they are levels. */
  missingMarks: v.optional(v.array(v.string())),
  /** The decimal mark, if the cells had commas or left it in doubt. Otherwise it is a point. */
  decimal: v.optional(v.picklist(['point', 'comma'])),
  /** The currency, percent sign or word that the numbers carried. 45% is read as 45. `th` stands for 1st, 2nd, 3rd. */
  unit: v.optional(v.string()),
  /**
   * How numbers are written, if not in plain digits. `short` is 1.2k and 3M, multiplied out. `clock` is h:mm or
   * h:mm:ss, `clock12` the same with am and pm, `minutes` is m:ss or h:mm:ss, and `duration` is "1h 30m" or
   * "2 weeks": each is read as seconds. `order` is the labels of `steps` and nothing else.
   */
  notation: v.optional(v.picklist(['short', 'clock', 'clock12', 'minutes', 'duration', 'order'])),
  /** Whether training met bounds. <15 is the double just below 15, >85 the one just above 85, and 85+ is 85. */
  hasBounds: v.optional(v.boolean()),
  /** For bands and other ordered labels: each as written, with its number, in rising order. A band is its middle. */
  steps: v.optional(v.array(v.tuple([v.string(), v.number()]))),
  /** Whether a date column has times of day. */
  hasTime: v.optional(v.boolean()),
  /** How the training file wrote dates such as 01/02/2024 or 24-03-01, if it had any. */
  dateOrder: v.optional(v.picklist(['dmy', 'mdy', 'ymd'])),
  /** The first of the hundred years that two digits stand for, if the dates had any. Otherwise `USUAL_FIRST_YEAR`. */
  firstYear: v.optional(v.number()),
});

export type Reading = v.InferOutput<typeof readingSchema>;

/** The POSIX rule for years of two digits: 69 is 1969 and 68 is 2068. */
export const USUAL_FIRST_YEAR = 1969;

/** Whether a column holds numbers or dates, and not labels. */
export function hasValues({ type }: Reading): boolean {
  return type === 'number' || type === 'date';
}

/** "a number", "a date", "a time". */
export function kindOfValue(reading: Reading): string {
  if (reading.notation === 'order') return 'one of its ordered labels';
  return isTime(reading) ? 'a time' : `a ${reading.type}`;
}

/** Whether a column's numbers are seconds, written as times. */
export function isTime({ notation }: Reading): boolean {
  return notation !== undefined && notation !== 'short' && notation !== 'order';
}
