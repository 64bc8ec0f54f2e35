import * as v from 'valibot';

/** A whole number from 0: how many, or an index. */
export const count = v.pipe(v.number(), v.integer(), v.minValue(0));
