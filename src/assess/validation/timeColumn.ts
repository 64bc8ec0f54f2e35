import { wordsOf } from '../../table/names';
import type { Column, TrainingTable } from '../../table/table';

/** Such a date describes the row's subject, and does not say when the row came. */
const NAMES_TRAIT = /(?:^| )(?:birth|birthday|birthdate|born|dob|built|founded)(?: |$)/;
const NAMES_MOMENT = /(?:^| )(?:date|datetime|timestamp)$/;
const NAMES_PERIOD = /^(?:year|quarter|month|week|day|period)$/;
const MOST_MISSING = 0.1;
/** A count of periods that is any shorter is more likely a category, such as the day of the week. */
const LEAST_PERIODS = 13;
/** Dates in no order differ by less than this in the share of their steps that go one way. */
const CLEARLY_MORE = 0.1;

/** The column that says when each row came, used or not: of several, the one that the file's order follows best. */
export function timeColumn({ columns, target, rowCount }: TrainingTable): Column | undefined {
  let best: { column: Column; order: number } | undefined;
  for (const [index, column] of columns.entries()) {
    const { name, type, missing } = column.schema;
    const words = wordsOf(name);
    if (index === target || missing > MOST_MISSING * rowCount || NAMES_TRAIT.test(words)) continue;
    const isMoment = type === 'date' || (type === 'number' && NAMES_MOMENT.test(words));
    if (!isMoment && !(type === 'number' && NAMES_PERIOD.test(words))) continue;
    const { rises, falls } = stepsIn(column.values);
    if (isMoment ? rises + falls === 0 : falls > 0 || rises < LEAST_PERIODS - 1) continue;
    const order = Math.max(rises, falls) / (rises + falls);
    if (!best || order > best.order + CLEARLY_MORE) best = { column, order };
  }
  return best?.column;
}

function stepsIn(values: Float64Array): { rises: number; falls: number } {
  let rises = 0;
  let falls = 0;
  for (let row = 1; row < values.length; row++) {
    if (values[row] > values[row - 1]) rises++;
    else if (values[row] < values[row - 1]) falls++;
  }
  return { rises, falls };
}
