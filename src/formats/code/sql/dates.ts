import type { Dates } from '../inputs';
import type { Parse } from './amounts';
import { DIGITS } from './sqlSyntax';
import { choice, isAmong, replaced, type Steps } from './steps';

const BLANK_TIME = '0000-01-01 00:00:00.000';
const SEPARATORS = ['/', '.', '-'];
const NO_SUCH_DAYS = ['02-30', '02-31', '04-31', '06-31', '09-31', '11-31'];

/** A date becomes text of one shape, which sorts as time does. The databases share no function that reads one. */
export function parseDate(steps: Steps, written: string, dates: Dates): Parse {
  const { syntax } = steps;
  const iso = dates.dateOrder ? reordered(steps, written, dates) : written;
  const utc = syntax.inUtc
    ? `coalesce(${choice([[`${iso} LIKE '%:%+__:__' OR ${iso} LIKE '%:%-__:__'`, syntax.inUtc(iso)]])}, ${iso})`
    : iso;
  const plain = replaced(syntax, utc, [
    ['/', '-'],
    ['T', ' '],
    ['+00:00', ''],
    ['+00', ''],
  ]);
  const time = steps.add('time', syntax.strip('end', plain, 'Z'));
  const length = syntax.length(time);
  const full = steps.add('full', syntax.concat(time, `substr('${BLANK_TIME}', ${length} + 1)`));
  const between = (from: number, low: string, high: string): string =>
    `substr(${full}, ${from}, ${low.length}) BETWEEN '${low}' AND '${high}'`;
  return {
    tests: [
      `${full} LIKE '____-__-__ __:__:__.%' AND (${length} IN (7, 10, 16, 19) OR ${length} > 20)`,
      `${syntax.strip('start', full, `${DIGITS}:. -`)} = '' AND ${syntax.strip('start', `substr(${full}, 21)`, DIGITS)} = ''`,
      [between(1, '1', '9'), between(6, '01', '12'), between(9, '01', '31'), between(12, '00', '23')].join(
        ' AND ',
      ),
      `NOT ${isAmong(syntax, `substr(${full}, 6, 5)`, NO_SUCH_DAYS)}`,
    ],
    value: `substr(${full}, 1, ${BLANK_TIME.length})`,
  };
}

/** Turns 1/5/24 8:05 into 2024-05-01 08:05, and leaves a date that starts with a whole year as it is. */
function reordered(steps: Steps, written: string, { dateOrder = 'dmy', firstYear }: Dates): string {
  const { syntax } = steps;
  const separatorAt = (text: string, at: number): string =>
    isAmong(syntax, `substr(${text}, ${at}, 1)`, SEPARATORS);
  const zeroAt = (text: string, at: number, test: string): string =>
    choice([[test, syntax.concat(`substr(${text}, 1, ${at - 1})`, "'0'", `substr(${text}, ${at})`)]], text);
  const first = steps.add('first', zeroAt(written, 1, separatorAt(written, 2)));
  const text = steps.add('second', zeroAt(first, 4, `${separatorAt(first, 3)} AND ${separatorAt(first, 5)}`));
  const pair = (letter: string): string => `substr(${text}, ${1 + 3 * dateOrder.indexOf(letter)}, 2)`;
  const joined = (year: string, rest: number): string => {
    const time = choice(
      [[`substr(${text}, ${rest}) LIKE ' _:%'`, syntax.concat("' 0'", `substr(${text}, ${rest + 1})`)]],
      `substr(${text}, ${rest})`,
    );
    return syntax.concat(year, "'-'", pair('m'), "'-'", pair('d'), time);
  };
  const [century, pivot] = [Math.floor(firstYear / 100), String(firstYear % 100).padStart(2, '0')];
  const shortYear = syntax.concat(
    choice([[`${pair('y')} >= '${pivot}'`, `'${century}'`]], `'${century + 1}'`),
    pair('y'),
  );
  const arms: [string, string][] = [
    [`NOT (${separatorAt(text, 3)} AND ${separatorAt(text, 6)})`, text],
    [`substr(${text}, 9, 1) IN ('', ' ')`, joined(shortYear, 9)],
  ];
  return steps.add('iso', choice(arms, dateOrder === 'ymd' ? text : joined(`substr(${text}, 7, 4)`, 11)));
}
