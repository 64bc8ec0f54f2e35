import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fetchRows } from '../../../src/formats/csv/fetchRows';
import { openTrainingCsv, readTrainingTable } from '../../../src/formats/csv/readTable';
import { cellsOf, times } from './helpers';

const LABELS = [
  'red',
  'New York',
  'a,b',
  'c;d',
  'e|f',
  'g\th',
  'say "hi"',
  'two\nlines',
  'é😀中',
  '__proto__',
  '5" nail',
];
const DAY = 86_400_000;

const dialects = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t', '|'),
  newlines: fc.constantFrom(['\n'], ['\r\n'], ['\r'], ['\n', '\r\n']),
  encoding: fc.constantFrom('utf-8', 'utf-16le'),
  dates: fc.constantFrom('Y-M-D', 'D/M/Y', 'M/D/Y', 'D.M.Y'),
  missing: fc.constantFrom('', 'NA', '?', 'NULL'),
  currency: fc.constantFrom('', '$'),
  ...Object.fromEntries(
    [
      'bom',
      'sepLine',
      'title',
      'quoteAll',
      'padding',
      'trailing',
      'blankRows',
      'finalNewline',
      'comma',
      'groups',
    ].map((habit) => [habit, fc.boolean()]),
  ),
});

// The first cell of each column settles its format, so that no table is ambiguous.
const KINDS = {
  number: { first: 0.5, cell: fc.integer({ min: -1e9, max: 1e9 }).map((n) => n / 1000) },
  date: { first: Date.UTC(2024, 0, 31), cell: fc.integer({ min: 0, max: 30_000 }).map((n) => n * DAY) },
  category: { first: 'red', cell: fc.constantFrom(...LABELS) },
};

const tables = fc
  .tuple(
    fc.array(fc.constantFrom(...Object.keys(KINDS)), { minLength: 1, maxLength: 5 }),
    fc.integer({ min: 3, max: 25 }),
  )
  .chain(([kinds, rowCount]) => {
    const row = fc.tuple(
      ...kinds.map((kind) => fc.option(KINDS[kind].cell, { freq: 10 })),
      fc.constantFrom('p', 'q'),
    );
    return fc.array(row, { minLength: rowCount, maxLength: rowCount }).map((rows) => ({
      kinds: [...kinds, 'category'],
      names: [...kinds.map((kind, index) => `${kind} ${index}`), 'y'],
      rows: [[...kinds.map((kind) => KINDS[kind].first), 'p'], ...rows],
    }));
  });

function spell(value, kind, dialect) {
  if (value === null) return kind === 'category' ? '' : dialect.missing;
  if (kind === 'category') return value;
  if (kind === 'date') {
    const [Y, M, D] = new Date(value).toISOString().slice(0, 10).split('-');
    return dialect.dates.replace(/[YMD]/g, (part) => ({ Y, M, D })[part]);
  }
  return (
    dialect.currency +
    value.toLocaleString(dialect.comma ? 'de-DE' : 'en-US', { useGrouping: dialect.groups })
  );
}

/** Writes a table without any of the code under test, and notes the line on which each row starts. */
function write({ kinds, names, rows }, dialect) {
  const { delimiter, newlines } = dialect;
  const quoted = (text) =>
    dialect.quoteAll || /["\n]/.test(text) || text.includes(delimiter)
      ? `"${text.replaceAll('"', '""')}"`
      : text;
  const record = (cells) =>
    cells.map(quoted).join(delimiter + (dialect.padding ? ' ' : '')) + (dialect.trailing ? delimiter : '');
  const records = [
    ...(dialect.sepLine ? [`sep=${delimiter}`] : []),
    ...(dialect.title ? ['Monthly report', ' '] : []),
    record(names),
  ];
  let line = records.length + 1;
  const lines = rows.map((row, index) => {
    if (dialect.blankRows && index % 5 === 2) {
      records.push(delimiter.repeat(names.length - 1));
      line++;
    }
    records.push(record(row.map((value, column) => spell(value, kinds[column], dialect))));
    const start = line;
    line += records.at(-1).split('\n').length;
    return start;
  });
  const ends = (index) =>
    index < records.length - 1 || dialect.finalNewline ? newlines[index % newlines.length] : '';
  const text = (dialect.bom ? '\uFEFF' : '') + records.map((one, index) => one + ends(index)).join('');
  return { lines, source: { name: 'data.csv', bytes: Buffer.from(text, dialect.encoding) } };
}

async function readsBack(table, dialect) {
  const { source, lines } = write(table, dialect);
  const options = { encoding: dialect.encoding, include: table.names };
  const read = await readTrainingTable(source, options);
  expect(read.columns.map(({ schema }) => [schema.name, schema.type])).toEqual(
    table.names.map((name, column) => [name, table.kinds[column]]),
  );
  expect(read.columns.map(cellsOf)).toEqual(
    table.names.map((_, column) => table.rows.map((row) => row[column])),
  );
  expect([...read.lines]).toEqual(lines);

  const some = [...lines.keys()].filter((row) => row % 997 === 2 || row === lines.length - 1);
  const fetched = await fetchRows(
    await openTrainingCsv(source, options),
    some.map((row) => lines[row]),
  );
  expect(fetched.map((cells) => cells.map((cell) => cell.trim()))).toEqual(
    some.map((row) => table.rows[row].map((value, column) => spell(value, table.kinds[column], dialect))),
  );
}

it('reads random tables back from random dialects', async () => {
  await fc.assert(fc.asyncProperty(tables, dialects, readsBack), {
    seed: 5,
    numRuns: 400,
  });
});

it('reads them back when quotes, characters and line ends straddle the pieces of a long file', async () => {
  const long = tables.map((table) => ({
    ...table,
    rows: times(12_000, (row) => table.rows[row % table.rows.length]),
  }));
  await fc.assert(fc.asyncProperty(long, dialects, readsBack), { seed: 6, numRuns: 8, endOnFailure: true });
});
