import { cellReader } from '../../../src/table/cellReader';
import { beside } from '../../../src/table/cells/bounds';
import { column, modelOf, nodesOf } from './randomModels';

const large = { histogram: { counts: [], min: 0, max: 5e6 } };
const words = (text) => text.split('|');

/**
 * Each has a column, cells that every export must read, and cells that it may refuse instead. Python and TypeScript
 * must also read those in `programs`.
 */
// prettier-ignore
const KINDS = {
  'plain numbers': [{ type: 'number', missingMarks: ['-999', 'n.d.'] },
    '1|-2.5| 3 |\t4\u00A0|+5|.5|6.|1e3|1.5E-3|007|0.1234567||NA|n/a|NaN|?|-|null|-999|-999.0|N.D.|inf|-Infinity',
    '#N/A|...|="8"', 'abc|1-2|1.2.3|E5|1e|5 kg|12%|1,5|1,200|0x10|1_000|2024-01-05|<5|true|unknown|.|+|1 2|٣'],
  'money': [{ type: 'number', unit: '$', decimal: 'point', ...large },
    '$5|$1,200|$1,234,567.89|-$3.50|($40)|12|1 200|$ 7|8$', '', '€5|$1,5|$1,2.5|$0,123|$1-$5|1,2,345'],
  'decimal commas': [{ type: 'number', decimal: 'comma', ...large },
    '2,5|1.234,5|1.234.567|-0,125|1 234,50|7', '1.234', '1,2,3|1,5.000|x'],
  'percentages': [{ type: 'number', unit: '%' }, '12%|0.5%|45 %|30|0|-2%', '', '0.45|12‰|%'],
  'days': [{ type: 'number', unit: 'days' }, '1 day|2 days|3days|4', '', '5 weeks|1 d|2 days 3|days'],
  'milliwatts': [{ type: 'number', unit: 'mW' }, '1 mW|2mW', '', '3 MW|4 W|1mW5'],
  'ordinals': [{ type: 'number', unit: 'th' }, '1st|2nd|3rd|11th|5', '', 'first'],
  'short numbers': [{ type: 'number', notation: 'short' }, '900|1.2k|3M|2bn', '', '4m|k|5 km'],
  'bounds': [{ type: 'number', hasBounds: true },
    '15|<15|>15|<=15|>= 15|≥16|85+|<0.01|0.01|>0|0|<0|<-4|-4|<1|1|>1', '', 'under 15|<|10-19|<LOD'],
  'mostly bounds': [{ type: 'number', hasBounds: true, steps: [['under 5', 4.999999999999999], ['5', 5], ['5+', 5.000000000000001]] },
    'under 5|5|5+|7|>97', '', 'over 9'],
  'times of day': [{ type: 'number', notation: 'clock' },
    '9:00|09:01|23:59:59|100:30|8:05:06.1', '9:30 pm', '9|9:60|9:5|9:00.5|-1:00|noon'],
  'am and pm': [{ type: 'number', notation: 'clock12' },
    '12:05 AM|9:30 am|12:05 PM|9:30pm|21:31|1:02:03 pm', '9 pm|9:31 p.m.', '13:00 pm'],
  'lap times': [{ type: 'number', notation: 'minutes' }, '5:30|12:07.3|1:02:03|1:23.456', '05:30:00', '5:30 pm|5'],
  'durations': [{ type: 'number', notation: 'duration' }, '0|NA', '1h 30m|2 weeks|1 days 02:30:00|1.5 hours', '3 lunches|PT1H'],
  'bands': [{ type: 'number', steps: [['10-19', 14.5], ['20-29', 24.5], ['30+', 30]] }, '10-19| 20-29|30+||NA', '', '70-79|23|old'],
  'ordered words': [{ type: 'number', notation: 'order', steps: [['nil', 0], ['Low', 1], ['High', 2]] }, 'nil|low|HIGH|?', '', 'mid'],
  'ISO dates': [{ type: 'date' },
    '2024-01-05|2024-01-05T08:00|2024-01-05 08:00:01|2024-01-05T08:00:01.5Z|2024-01-05 08:00:01.501+00:00|2024/01/06|1960-02-29||NA',
    '2024-01-05T09:00:00+02:00|2024-01-05T09:00:00-0530|5 Mar 2024|March 6, 2024|07MAR2024:10:00:00|2024-1-7|Jan-24|03/2025|2024-01-05 1:30 PM',
    '01/02/2024|2024|20240105|2024-01-0|2024-13-01|2024-02-30|0001-01-01|0000-00-00|2024-01-05 25:00|soon|2024-01-05 08:00:01.5-05|2024-01'],
  'dates, day first': [{ type: 'date', dateOrder: 'dmy', firstYear: 1930 },
    '01/02/2024|1/3/2024|13.2.2024|5-11-2024 8:05|05/11/2024 18:05:09|01/02/43|01/02/29|2024-06-07', '1/2/2024 3:04 PM', '02/13/2024|1/2'],
  'dates, month first': [{ type: 'date', dateOrder: 'mdy' }, '01/02/2024|2/13/2024|12/1/68|12/1/69 0:30', '', '13/02/2024'],
  'dates, year first': [{ type: 'date', dateOrder: 'ymd' }, '24-03-01|99/12/31|2024-03-02', '', '01/02/2024'],
  'labels': [{ type: 'category', levels: ['North', 'Été', 'New York', 'Inc.', 'a\\b'], spellings: [['NYC', 'New York']], missingMarks: ['none given'] },
    "North| north\t|NORTH|North.|été|ÉTÉ|E\u0301te\u0301|New\u00A0York|NYC|Inc|inc.|a\\b|South|ete||NA|#N/A|\\N|--|None Given|North\n", '="North"', ''],
  'booleans': [{ type: 'category', levels: ['Yes', 'No'], spellings: [['Y', 'Yes']] }, 'Yes|y|N|true|FALSE|1|0|1.0|oui|maybe|', '', ''],
  'codes': [{ type: 'category', levels: ['007', '2', '1.50', 'x'], missingMarks: ['-9'] }, '007|7|2|2.0|2.00|1.5|X|8|-9|', '', ''],
  'exact labels': [{ type: 'category', exact: true, levels: ['AA', 'Aa', 'aa', '1.1', '1.10', 'NA'] }, 'AA|Aa|aa|aA|1.1|1.10|NA|na|2', '', '1.100'],
  'guarded labels': [{ type: 'category', levels: ['-ve', '+ve'], spellings: [["'-ve", '-ve']] }, "-ve|'-ve|+VE", "'+ve", ''],
  'a label like a mark': [{ type: 'category', levels: ['None', 'Some', '-'] }, 'None|none|Some|-|NA|?', '', ''],
};

/** A tree with a leaf for each value that a cell has, and for the gaps between them, so any misreading shows. */
function treeFor(schema, cells) {
  const leaf = (mean) => ({ samples: 1, mean });
  if (schema.levels) {
    const groups = [...schema.levels.keys()].map((level) => [level]);
    const split = {
      column: 0,
      groups: [...groups, []],
      otherwise: groups.length,
      missing: groups.length + 1,
    };
    return nodesOf([split, ...Array.from({ length: groups.length + 2 }, (_, at) => leaf(at))]);
  }
  const below = (value) => (schema.type === 'date' ? value - 1 : beside(value, -1));
  const values = cells.map(cellReader(schema)).filter(Number.isFinite);
  const cuts = [...new Set(values.flatMap((value) => [below(value), value]))].sort((a, b) => b - a);
  const chain = cuts.reduce(
    (above, threshold, at) => [{ column: 0, threshold, otherwise: 0 }, leaf(at + 1), above],
    leaf(0),
  );
  return nodesOf([{ column: 0, missing: 1, otherwise: 1 }, chain, leaf(-1)]);
}

export const READINGS = Object.entries(KINDS).map(([kind, [reading, ...lists]]) => {
  const [read, programs, others] = lists.map((list) => (list ? words(list) : []));
  const schema = column('x', reading.type, reading);
  const model = modelOf([schema], undefined, treeFor(schema, [...read, ...programs, ...others]));
  return { kind, model, read, programs, others };
});
