import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parseModel } from '../../../src/model/file/read';
import { serializeModel } from '../../../src/model/file/write';
import { preparePredictions } from '../../../src/tasks/predictFile';
import { csv, grow, times } from '../csv/helpers';
import { expectRows, TARGETS, useRunners } from './runners';

useRunners();

const fault = (name) => readFileSync(`test/data/faults/${name}.csv`, 'utf8');

/** A file whose first column decides: each cell is followed by its class. */
function fileOf(pairs, name = 'x', delimiter = ',') {
  const rows = pairs.split('|').map((pair) => `${pair.slice(0, -2)}${delimiter}${pair.at(-1)}\n`);
  return `${name}${delimiter}y\n${times(6, () => rows.join('')).join('')}`;
}

// prettier-ignore
const FILES = [
  { name: 'blank_number', text: fault('exports/blank_number') },
  { name: 'booleans', text: fault('exports/booleans') },
  { name: 'zone', text: fault('exports/zone'), options: { categorical: ['zone'] } },
  { name: 'iso_times', text: fault('exports/iso_times') },
  { name: 'sentinel', text: fault('exports/sentinel'), options: { missing: ['-999'] } },
  { name: 'yes_no', text: fault('exports/yes_no') },
  { name: 'numbers that sort otherwise as text', text: fileOf('5 a|9 a|10 b|100 b|-20 a|1e3 b') },
  { name: 'marks among numbers', text: fileOf('1 a|2 a|8 b|9 b|NA c|? c|#N/A c|-- c') },
  { name: 'booleans with gaps', text: fileOf('TRUE a|FALSE b| c') },
  { name: 'a mark among labels', text: fileOf('red a|Red a| blue b|BLUE b|green b|N/A c|unset c'), options: { missing: ['unset'] } },
  { name: 'codes with zeros', text: fileOf('007 a|012 b|020 a| c'), options: { categorical: ['x'] } },
  { name: 'labels that differ in case', text: fileOf('AA a|Aa b|aa c') },
  { name: 'money', text: fileOf('$900 a|"$1,200.50" b|$35 a|"$12,000" b') },
  { name: 'decimal commas', text: fileOf('1,5 a|2,25 a|10,5 b|1.200,75 c', 'x', ';'), delimiter: ';' },
  { name: 'dates, day first', text: fileOf('31/01/2024 a|01/02/2024 a|02/03/2024 b|13/04/2023 a|01/01/2025 b') },
  { name: 'times in UTC', text: fileOf('2024-01-05T08:00:00Z a|2024-01-05T09:30:00Z a|2024-01-05T14:00:00Z b') },
  { name: 'Windows line ends', text: 'y,x\r\na,red\r\nb,blue\r\nb,green\r\n', options: { target: 'y' } },
];

async function trained({ text, options }) {
  const model = parseModel(serializeModel((await grow(text, options)).model));
  const answers = JSON.parse([...(await preparePredictions(csv(text), model)).json()].join(''));
  expect(model.trees[0].size).toBeGreaterThan(1);
  return { model, expected: answers.map(({ prediction }) => [prediction]) };
}

const DELIVERIES = TARGETS.flatMap((target) => target.ways.map((way) => ({ ...target, way })));

describe.each(DELIVERIES)('$name, after $way', ({ run, way }) => {
  const runOn = (model, text, delimiter = ',') => run({ model, csv: text, delimiter, way });

  it.each(FILES)('answers $name as dtree predict does', async (file) => {
    const { model, expected } = await trained(file);
    expectRows(await runOn(model, file.text, file.delimiter), expected);
  });

  it.each([
    {
      name: '1.1 and 1.10',
      text: fileOf('1.1 a|1.10 b|1.2 a'),
      options: { categorical: ['x'] },
      cause: /as text/,
    },
    { name: 'the label None', text: fileOf('None a|Low b|High b|Low b'), cause: /keep_default_na/ },
    {
      name: 'points between thousands',
      text: fileOf('950 a|1.234 b|12.505 b', 'x', ';'),
      options: { decimal: 'comma' },
      delimiter: ';',
      cause: /Cannot read/,
    },
  ])('answers $name, or stops if the loader lost them', async ({ cause, ...file }) => {
    const { model, expected } = await trained(file);
    const rows = await runOn(model, file.text, file.delimiter).catch((error) => {
      expect(['DictReader', 'text']).not.toContain(way);
      expect(error.message).toMatch(new RegExp(`${cause.source}|integer overflow`));
    });
    if (rows) expectRows(rows, expected);
  });

  it.each(['1 a|2 b', 'red a|blue b', '2024-01-05 a|2024-02-05 b'])(
    'stops without the column of %s',
    async (pairs) => {
      const { model } = await trained({ text: fileOf(pairs, 'Lost') });
      await expect(runOn(model, fileOf(pairs, 'other'))).rejects.toThrow(/Lost|integer overflow/);
    },
  );
});

it.each(DELIVERIES.filter(({ dialect }) => !dialect))(
  '$name, after $way, never takes one of two equal headers for the other',
  async ({ run, way }) => {
    const text = 'x,x,y\n1,5,a\n2,1,a\n8,2,b\n9,9,b\n';
    const { model, expected } = await trained({ text, options: { header: true } });
    await expect(run({ model, csv: text, delimiter: ',', way })).rejects.toThrow('x (2)');
    expectRows(await run({ model, csv: text.replace('x,x', 'x,x (2)'), delimiter: ',', way }), expected);
  },
);
