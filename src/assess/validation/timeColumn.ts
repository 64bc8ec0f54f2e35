import { rowsSortedBy } from '../../learn/grow/sorter';
import { wordsOf } from '../../table/names';
import type { Column, TrainingTable } from '../../table/table';
import { sampleRows } from '../sample';

/** Such a date describes the row's subject, and does not say when the row came. */
const NAMES_TRAIT = /(?:^| )(?:birth|birthday|birthdate|born|dob|built|founded)(?: |$)/;
const NAMES_MOMENT = /(?:^| )(?:date|datetime|timestamp)$/;
const NAMES_PERIOD = /^(?:year|quarter|month|week|day|period)$/;
const MOST_MISSING = 0.1;
/** A count of periods that is any shorter is more likely a category, such as the day of the week. */
const LEAST_PERIODS = 13;
/** Two dates that have nothing to do with the rows differ by less than this in either measure. */
const CLEARLY_MORE = 0.1;
const ROWS_COMPARED = 2000;

/**
 * The column that says when each row came, used or not. Of several, it is the one that the target follows most
 * closely, or else the file's order.
 */
export function timeColumn({ columns, target, rowCount }: TrainingTable): Column | undefined {
  const candidates = columns.flatMap((column, index) => {
    const { name, type, missing } = column.schema;
    const words = wordsOf(name);
    if (index === target || missing > MOST_MISSING * rowCount || NAMES_TRAIT.test(words)) return [];
    const isMoment = type === 'date' || (type === 'number' && NAMES_MOMENT.test(words));
    if (!isMoment && !(type === 'number' && NAMES_PERIOD.test(words))) return [];
    const { rises, falls } = stepsIn(column.values);
    if (isMoment ? rises + falls === 0 : falls > 0 || rises < LEAST_PERIODS - 1) return [];
    const order = Math.max(rises, falls) / (rises + falls);
    return [{ column, order, unrest: unrestAlong(column, columns[target]) }];
  });
  const calmest = Math.min(...candidates.map(({ unrest }) => unrest));
  const close = candidates.filter(({ unrest }) => unrest * (1 - CLEARLY_MORE) <= calmest);
  const bestOrder = Math.max(...close.map(({ order }) => order));
  return close.find(({ order }) => order + CLEARLY_MORE >= bestOrder)?.column;
}

/** How much the target changes from each row to the next in time. */
function unrestAlong(time: Column, { schema, values }: Column): number {
  const rows = rowsSortedBy(time.values, sampleRows(values.length, ROWS_COMPARED));
  let unrest = 0;
  for (let place = 1; place < rows.length; place++) {
    const change = Math.abs(values[rows[place]] - values[rows[place - 1]]);
    unrest += schema.levels ? Math.sign(change) : change;
  }
  return unrest;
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
