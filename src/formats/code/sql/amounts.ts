import type { Amounts } from '../inputs';
import { ONE_STEP, POWERS } from '../patterns';
import { DIGITS, type SqlSyntax } from './sqlSyntax';
import { choice, replaced, type Steps } from './steps';

/** How to read a cell that is not missing: its value, where the tests hold. */
export interface Parse {
  tests: string[];
  value: string;
}

export function parseAmount(steps: Steps, column: string, text: string, amounts: Amounts): Parse {
  const { syntax } = steps;
  const { notation, units, leastBare, hasBounds } = amounts;
  const limit = hasBounds
    ? steps.add('limit', syntax.strip('end', syntax.strip('start', text, '<>=≤≥ '), '+ '))
    : text;
  const bare = units.length > 0 ? steps.add('bare', withoutUnit(syntax, limit, amounts)) : limit;
  const isClock = notation === 'clock' || notation === 'clock12' || notation === 'minutes';
  const parse = isClock ? parseClock(steps, bare, notation) : parseNumber(steps, column, bare, amounts);
  if (!hasBounds && leastBare === 0) return parse;

  const amount = steps.add('amount', choice([[parse.tests.join(' AND '), parse.value]]), 'number');
  const tests = [`${amount} IS NOT NULL`];
  if (leastBare > 0)
    tests.push(`(${bare} <> ${limit} OR ${amount} = 0 OR abs(${amount}) >= ${syntax.double(leastBare)})`);
  if (!hasBounds) return { tests, value: amount };
  const step = `(abs(${amount}) * ${ONE_STEP} + 5e-324)`;
  const value = choice(
    [
      [`${text} LIKE '_=%'`, amount],
      [`${text} LIKE '<%'`, `${amount} - ${step}`],
      [`${text} LIKE '>%'`, `${amount} + ${step}`],
    ],
    amount,
  );
  return { tests, value };
}

function withoutUnit(syntax: SqlSyntax, text: string, { units, isCurrency }: Amounts): string {
  if (isCurrency)
    return `trim(${replaced(syntax, text, [
      [units[0], ''],
      ['(', '-'],
      [')', ''],
    ])})`;
  return withEnding(
    syntax,
    text,
    units.map((unit) => [unit, '']),
  );
}

/** Replaces what the text ends with. */
function withEnding(syntax: SqlSyntax, text: string, pairs: [from: string, to: string][]): string {
  const marked = replaced(
    syntax,
    syntax.concat(text, "'|'"),
    pairs.map(([from, to]) => [`${from}|`, to]),
  );
  return syntax.strip('end', marked, '| ');
}

function parseNumber(steps: Steps, column: string, written: string, amounts: Amounts): Parse {
  const { syntax } = steps;
  const { notation, decimal, thousands } = amounts;
  let text =
    notation === 'short' ? steps.add('whole', withEnding(syntax, written, Object.entries(POWERS))) : written;
  const tests: string[] = [];
  if (thousands) {
    const [group, ...others] = thousands;
    const marked = steps.add(
      'grouped',
      replaced(
        syntax,
        text,
        others.map((other) => [other, group]),
      ),
    );
    const endsInGroup = `(${marked} LIKE '%${group}___' OR ${marked} LIKE '%${group}___${decimal}%')`;
    const misfits = ['0%', `%${group}_${decimal}%`, `%${group}_${group}%`, `%${decimal}%${group}%`];
    const isGrouped = [endsInGroup, ...misfits.map((misfit) => `${marked} NOT LIKE '${misfit}'`)].join(
      ' AND ',
    );
    text = choice([[isGrouped, replaced(syntax, marked, [[group, '']])]], text);
    // A loader may have taken the thousands' point for a decimal one.
    if (group === '.' && amounts.units.length === 0) {
      const isClear = `${written} NOT LIKE '%.___' OR ${written} LIKE '%.%.%' OR ${written} LIKE '0%'`;
      tests.push(`(${syntax.isText ? `${syntax.isText(column)} OR ` : ''}${isClear})`);
    }
  }
  if (decimal === ',') text = replaced(syntax, text, [[',', '.']]);
  if (thousands || decimal === ',') text = steps.add('digits', text);
  const own = syntax.ownNumber?.(column, text);
  const value = own ? `CASE ${own} ELSE ${syntax.toNumber(text)} END` : syntax.toNumber(text);
  return { tests: [...syntax.isNumeral(text), ...tests], value };
}

function parseClock(steps: Steps, written: string, notation: 'clock' | 'clock12' | 'minutes'): Parse {
  const { syntax } = steps;
  const halves: [string, string][] = [
    ['am', ''],
    ['pm', ''],
  ];
  const bare =
    notation === 'clock12' ? steps.add('time', withEnding(syntax, `lower(${written})`, halves)) : written;
  const padding = choice(
    [
      [`${bare} LIKE '_:%'`, "'00'"],
      [`${bare} LIKE '__:%'`, "'0'"],
    ],
    "''",
  );
  const text = steps.add('padded', syntax.concat(padding, bare));
  const part = (from: number, length: number): string =>
    syntax.toNumber(`substr(${text}, ${from}, ${length})`);
  const isLong = `${text} LIKE '___:__:__' OR ${text} LIKE '___:__:__.%'`;
  const isShort = `${text} LIKE '___:__'${notation === 'minutes' ? ` OR ${text} LIKE '___:__.%'` : ''}`;
  const tests = [
    `(${isLong} OR ${isShort})`,
    `${syntax.strip('start', text, `${DIGITS}:.`)} = ''`,
    `substr(${text}, 5, 1) < '6'`,
  ];
  // A loader may have taken 5:30 for the time of day 05:30:00.
  if (notation === 'minutes') tests.push(`${written} NOT LIKE '__:__:00'`);
  let first = part(1, 3);
  if (notation === 'clock12') {
    tests.push(`(${bare} = ${written} OR substr(${text}, 1, 3) <= '012')`);
    const noon = `substr(${text}, 1, 3) = '012'`;
    const [isAm, isPm] = ['am', 'pm'].map((half) => `lower(${written}) LIKE '%${half}'`);
    first = `(${first} + ${choice(
      [
        [`${isAm} AND ${noon}`, '-12'],
        [`${isPm} AND NOT ${noon}`, '12'],
      ],
      '0',
    )})`;
  }
  // Joined as text, the fraction rounds as it did in training.
  const seconds = (whole: string, from: number): string =>
    syntax.toNumber(syntax.concat(syntax.digits(whole), `substr(${text}, ${from})`));
  const inSixties = `${first} * 60 + ${part(5, 2)}`;
  const short = notation === 'minutes' ? seconds(inSixties, 7) : `(${inSixties}) * 60`;
  return { tests, value: choice([[isLong, seconds(`(${inSixties}) * 60 + ${part(8, 2)}`, 10)]], short) };
}
