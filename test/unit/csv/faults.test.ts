import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parseModel } from '../../../src/model/file/read';
import { serializeModel } from '../../../src/model/file/write';
import { questionOf } from '../../../src/present/conditions';
import { evaluateFile } from '../../../src/tasks/evaluate';
import { cellsOf, codesOf, csv, grow, predicted, read } from './helpers';

const fault = (name) =>
  readFileSync(`test/data/faults/reading/${name.includes('.data') ? name : `${name}.csv`}`, 'utf8');
const columnIn = async (name, position = 0, options = {}) => {
  const { schema, values } = (await read(fault(name), options)).columns[position];
  return { ...schema, cells: cellsOf({ schema, values }) };
};
/** As a user has it: saved, and opened again. */
const treeOf = async (name, options = {}) =>
  parseModel(serializeModel((await grow(fault(name), options)).model));
const rootOf = (model) => questionOf(model, model.trees[0].split(0));
const accuracyOn = async (model, text) => (await evaluateFile(csv(text), model)).evaluation.score.value;

describe('a tree learns the whole rule with one question, and accepts its own file', () => {
  it.each([
    ['genotype', /^genotype\?/],
    ['multi_select', /^Q1\?/],
    ['versions', /^app_version\?/],
    ['birth_years', /^born is on or before 19[56]\d-/],
    ['padded_amounts', /^amount ≤ (29|30)\d/],
    ['censored', /^count ≤ /],
    ['below_limit', /^lead ≤ /],
    ['one_day', /^wait ≤ 4.5 days/],
    ['time_of_day', /^arrived ≤ 0(8:59|9:00):\d\d/],
    ['bands', /^band ≤ \d0-\d9\?/],
    ['sas_dates', /^opened is on or before 2023-/],
    ['excel_equals', /^temp ≤ /],
    ['minutes_on_phone', /^minutes_on_phone ≤ /],
    ['aligned.data', /^temp ≤ /],
    ['backslash_quotes', /^temp ≤ /],
  ])('in %s', async (name, question) => {
    const model = await treeOf(name);
    expect([rootOf(model), model.trees[0].size]).toEqual([expect.stringMatching(question), 3]);
    expect(await accuracyOn(model, fault(name))).toBe(1);
  });
});

describe('columns', () => {
  it.each([{}, { categorical: ['genotype'] }])('keep AA, Aa and aa apart with %j', async (options) => {
    expect((await columnIn('genotype', 0, options)).levels.toSorted()).toEqual(['AA', 'Aa', 'aa']);
  });

  it.each([
    ['birth_years', 2, Date.UTC(1943, 0, 23)],
    ['one_day', 0, 1],
    ['padded_amounts', 0, 245],
    ['time_of_day', 0, 7 * 3600 + 32 * 60 + 40],
    ['sas_dates', 0, Date.UTC(2023, 8, 13, 10, 22, 43)],
    ['excel_equals', 0, '001'],
    ['backslash_quotes', 2, '12" pipe, steel'],
    ['multi_select', 2, '2,4'],
  ])('of %s have every cell, such as row %i', async (name, row, value) => {
    const { cells, missing } = await columnIn(name);
    expect([cells[row], missing]).toEqual([value, 0]);
  });

  it('put bounds just beyond their numbers', async () => {
    const { cells } = await columnIn('censored');
    expect([cells[0], cells[5]]).toEqual([14.999999999999998, 85.00000000000001]);
    const lead = (await columnIn('below_limit')).cells;
    expect(lead.filter((value) => value === Math.min(...lead) && value < 0.01)).toHaveLength(112);
  });

  it('take status codes for classes', async () => {
    expect((await columnIn('status_codes', 1)).levels).toEqual(['200', '404', '500']);
  });

  it('are weighted by a name that is spelled loosely', async () => {
    const model = await treeOf('weight_name', { weight: 'sample_weight' });
    expect((await predicted(model, 'x\n1\n')).answers).toEqual(['a']);
  });
});

it.each([
  ['survey_two_headers', { target: 'Which dish do you like best?' }, 60, 'Respondent'],
  ['survey_three_headers', {}, 80, 'StartDate'],
  ['header_lost', {}, 6, 'Column 1'],
  ['header_lost', { header: true }, 6, 'Column 1'],
  ['last_rows', {}, 6, 'x'],
  ['units_row', {}, 40, 'income'],
  ['aligned.data', {}, 60, 'temp'],
  ['aligned.data', { delimiter: ' ' }, 60, 'temp'],
  ['backslash_quotes', {}, 60, 'item'],
])('%s with %j has %i rows', async (name, options, rows, first) => {
  const table = await read(fault(name), options);
  const [header] = fault(name).split('\n');
  expect([table.rowsRead, table.rowCount, table.columns[0].schema.name]).toEqual([rows, rows, first]);
  expect(header).toContain(table.columns[table.target].schema.name);
});

describe('predictions', () => {
  it.each([
    ['decimal_neighbour', 'predict', 'lo lo lo', []],
    ['censored', 'predict', 'safe unsafe safe unsafe safe unsafe safe unsafe safe unsafe', []],
    ['bands', 'predict', 'no yes yes', []],
    ['weights', 'total', 'light light heavy light', []],
    ['weights', 'sparse', 'light light light heavy light', ['short-rows']],
    ['weights', 'pounds', 'heavy heavy', ['new-unit']],
    ['percent', 'predict', 'hi hi', ['percent']],
    ['column_n', 'predict', 'a b', []],
  ])('of %s for its .%s', async (name, suffix, answers, codes) => {
    const result = await predicted(await treeOf(name), fault(`${name}.${suffix}`));
    expect([result.answers.join(' '), codesOf(result)]).toEqual([answers, codes]);
  });

  it('mark a row of dashes as no data, in its place', async () => {
    const { text, answers } = await predicted(await treeOf('units_row'), fault('units_row'));
    expect(text.split('\n').slice(0, 3)).toEqual([
      'income,ratio,age,approved,prediction,confidence,note',
      '-,-,-,,,,It is units or more of the header.',
      '1901.79,0.695,66,no,no,1,',
    ]);
    expect([answers.length, answers[0]]).toEqual([41, null]);
  });

  it('guard -ve from spreadsheets, say so, and are read back', async () => {
    const model = await treeOf('plus_ve');
    const result = await predicted(model, fault('plus_ve'));
    expect([result.text.split('\n')[1], codesOf(result)]).toEqual([`4.0,"'-ve","'-ve",1`, ['guarded-cells']]);
    expect(await accuracyOn(model, result.text)).toBe(1);
  });
});
