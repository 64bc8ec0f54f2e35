import { expect, test } from 'vitest';
import { toDot } from '../../../src/formats/dot';
import { toMermaid } from '../../../src/present/picture/mermaidText';
import { segmentRecords, toSegmentCsv } from '../../../src/formats/segmentTable';
import { parseModel } from '../../../src/model/file/read';
import { serializeModel } from '../../../src/model/file/write';
import { findingOf, segmentTable } from '../../../src/present/segments';
import { toSlide } from '../../../src/present/slide/slide';
import { segmentsIn } from '../../../src/tasks/segments';
import { fit, PLAIN, randomCells } from '../engine/tables';
import { loans } from './loans';

const near = (value, digits = 4) => expect.closeTo(value, digits);
const wordsOf = (svg) => [...svg.matchAll(/>([^<]+)<\/text>/g)].map(([, words]) => words).join(' ');

test('segments come highest rate first, with interval, lift and cumulative capture', async () => {
  const model = await fit(loans(), PLAIN);
  const table = segmentTable(model);
  // Wilson's intervals, by hand.
  expect(segmentRecords(model, table)).toMatchObject([
    {
      rule: 'grade is c',
      rows: 200,
      rate: 0.4,
      interval: [near(0.3346), near(0.4692)],
      lift: 1.6,
      capture: 80 / 150,
    },
    { rule: 'grade is b', rate: 0.3, lift: 1.2, capture: 140 / 150 },
    { segment: 'S1', rule: 'grade is a', rate: 0.05, lift: 0.2, capture: 1 },
  ]);
  expect(findingOf(model, table)).toBe('y is bad for 40% of the top segment, against 25% overall');
  expect(toSegmentCsv(model).split('\n', 2).join('\n')).toMatch(
    /^segment,rule,prediction,rows,rate,low,high,lift,capture\nS\d,grade is c,good,200,0.4,0.33/,
  );
});

test("a mean has Student's interval, and one row has the spread of all", async () => {
  const model = await fit({ x: [1, 1, 1, 2], y: [1, 2, 3, 10] }, PLAIN);
  expect(segmentTable(model).rows).toMatchObject([
    {
      rate: 10,
      lift: 2.5,
      capture: 10 / 16,
      interval: [near(10 - 1.96 * 12.5 ** 0.5, 2), near(10 + 1.96 * 12.5 ** 0.5, 2)],
    },
    { rate: 2, capture: 1, interval: [near(2 - 4.303 / 3 ** 0.5), near(2 + 4.303 / 3 ** 0.5)] },
  ]);
});

test('on a file, its own rows are counted, and the decisions stay', async () => {
  const model = await fit(loans(), PLAIN);
  const text = 'grade,y\na,bad\na,bad\nb,good\nb,ugly\nb,bad\nb,\n';
  const { table } = await segmentsIn(model, undefined, { source: { name: 'new.csv', text } });
  expect(segmentRecords(model, table)).toMatchObject([
    { rule: 'grade is a', prediction: 'good', rows: 2, rate: 1, capture: 2 / 3 },
    { rule: 'grade is b', rows: 3, rate: 1 / 3 },
    { rule: 'grade is c', rows: 0, rate: null, interval: null },
  ]);
});

test("with a holdout, unseen rates are the segments' own", async () => {
  const model = parseModel(serializeModel(await fit(loans(), { prune: 'none', score: 'holdout' })));
  const totals = segmentTable(model).rows.map((row) => [
    row.rows + row.unseenRows,
    Math.round(row.rate * row.rows + row.unseen * row.unseenRows),
  ]);
  expect(totals.sort((a, b) => a[1] - b[1])).toEqual([
    [200, 10],
    [200, 60],
    [200, 80],
  ]);
});

test('without one, the estimate keeps a true rate and sees through a lucky one', async () => {
  for (const { rate, unseen } of segmentTable(await fit(loans(), { prune: 'none' })).rows)
    expect(unseen).toBeCloseTo(rate, 1);
  const noise = await fit(randomCells(1, { rows: 600, noise: 1 }), { prune: 'none' });
  for (const { rate, unseen } of segmentTable(noise).rows) {
    expect([0, 1]).toContain(rate);
    expect(Math.abs(unseen - 0.5)).toBeLessThan(0.1);
  }
});

test('a slide is 16:9, names every category, and keeps markup as text', async () => {
  const grades = Object.fromEntries(Array.from({ length: 24 }, (_, at) => [`<g${at}>`, at % 2 ? 0.5 : 0.1]));
  const model = await fit(loans(grades), { ...PLAIN, maxLeaves: 2, cost: ['bad=5'] });
  const { text, note } = toSlide(model);
  expect([note, text.includes('viewBox="0 0 1600 900"'), text.includes('<g1')]).toEqual([
    undefined,
    true,
    false,
  ]);
  for (let at = 0; at < 24; at++) expect(wordsOf(text)).toContain(`g${at}&#62;`);
  expect(wordsOf(text)).toMatch(
    /^y is bad for 50% of the top segment, against 30% overall .*An error costs 5 on bad/,
  );
  expect(wordsOf(toSlide(model, 'Q3 & Q4').text)).toMatch(/^Q3 &#38; Q4 Segment/);
});

test.each([[{}], [{ algorithm: 'id3' }], [{ maxDepth: 0 }]])('any tree fits a slide: %j', async (options) => {
  const model = await fit(randomCells(2, { rows: 400, classes: 3, levels: 40, missing: 0.1 }), {
    ...PLAIN,
    ...options,
  });
  const { text, note } = toSlide(model);
  expect(note === undefined).toBe(model.trees[0].size === 1);
  expect(text).not.toMatch(/NaN|undefined/);
  for (const [, y, height] of text.matchAll(/<rect x="[^"]*" y="([^"]*)" width="[^"]*" height="([^"]*)"/g))
    expect(Number(y) + Number(height)).toBeLessThan(700);
});

test('every picture shows the rates', async () => {
  const model = await fit(loans(), PLAIN);
  for (const { text } of [toDot(model), toMermaid(model)]) expect(text).toContain(' 40% · 1.6×');
});
