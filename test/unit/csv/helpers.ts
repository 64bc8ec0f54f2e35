import { readTrainingTable } from '../../../src/formats/csv/readTable';
import { preparePredictions } from '../../../src/tasks/predictFile';
import { train } from '../../../src/tasks/train';

export const csv = (text) => ({ name: 'data.csv', text });

export const read = (text, options = {}) => readTrainingTable(csv(text), options);

/** A column's cells as numbers or labels, with null for missing. */
export function cellsOf({ schema, values }) {
  return [...values].map((value) => (Number.isNaN(value) ? null : (schema.levels?.[value] ?? value)));
}

export const contentsOf = (table) =>
  Object.fromEntries(table.columns.map((column) => [column.schema.name, cellsOf(column)]));

export const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Reads cells as the first column of a tab-separated table, beside a plain column and a target. */
export async function readColumn(cells, options = {}, name = 'a') {
  const rows = cells.map((cell, row) => `${cell}\t${row % 3}\t${'pq'[row % 2]}`);
  const table = await read([`${name}\tb\ty`, ...rows].join('\n'), { header: true, ...options });
  return { ...table.columns[0].schema, cells: cellsOf(table.columns[0]), warnings: table.warnings };
}

/** The unpruned tree on every row. */
export function grow(text, options = {}) {
  return train(csv(text), { prune: 'none', score: 'none', ...options }, { dataPath: 'data.csv', threads: 1 });
}

/** What `dtree predict` gives for a file: as CSV, and the answers of its JSON. */
export async function predicted(model, input, options = {}) {
  const predictions = await preparePredictions(
    typeof input === 'string' ? csv(input) : input,
    model,
    options,
  );
  let text = '';
  for await (const piece of predictions.csvText()) text += piece;
  const answers = JSON.parse([...predictions.json()].join('')).map(({ prediction }) => prediction);
  return { text, answers, warnings: predictions.warnings };
}

/** A file of the columns a and y. */
export const fileOf = (rows) =>
  ['a,y', ...rows.map((row) => row.map((cell) => `"${cell}"`).join())].join('\n');
