import { describe, expect, it } from 'vitest';
import { FORMATS } from '../../../src/formats/exportFormats';
import { toRules } from '../../../src/formats/rules';
import { parseModel } from '../../../src/model/file/read';
import { serializeModel } from '../../../src/model/file/write';
import { exportTree } from '../../../src/tasks/export';
import { grow, times } from '../csv/helpers';

// The tree asks about x, and then about city where only Oslo and Rome are left.
const TEXT = [
  'x,id,mail,note,ignored,site,grade,plan,city,y',
  ...times(600, (row) => {
    const isHigh = row % 2 === 1;
    const city = isHigh || row % 6 === 0 ? ['Oslo', 'Rome'][(row >> 1) % 2] : `town${row % 7}`;
    const mail = `secret${row % 3 === 0 ? 0 : row % 299}@example.org`;
    const others = [
      `secret-${row}`,
      mail,
      `a secret of row ${row} in words`,
      `secret${row % 3}`,
      `secret${row % 11}`,
    ];
    return [
      +isHigh,
      ...others,
      `grade${row % 3}`,
      `plan${row % 5}`,
      city,
      isHigh ? `in ${city}` : 'low',
    ].join(',');
  }),
].join('\n');

const { model } = await grow(TEXT, {
  ignore: ['ignored'],
  group: 'site',
  ordered: ['grade=grade0,grade1,grade2'],
});

it('has a tree that asks about just those two columns', () => {
  expect(toRules(model).trim().split('\n')).toHaveLength(3);
  expect(toRules(model)).not.toMatch(/secret|plan|grade|town/);
});

it('saves no label of a long list or a left-out column, but those that drift and the Columns panel need', () => {
  const text = serializeModel(model);
  expect(text).not.toContain('secret');
  expect(text).toMatch(/plan0[^]*town2/);
  expect(serializeModel(parseModel(text))).toBe(text);
});

describe.each(Object.keys(FORMATS))('%s', (format) => {
  it('holds no label that the tree does not name', async () => {
    const { text } = await exportTree(model, { format }, '.');
    expect(text.match(/secret[\d -]|plan\d|grade\d|town\d/g)).toBeNull();
    expect(text).toContain('Oslo');
  });
});

it("leaves the report's tree as it was", async () => {
  const { text } = await exportTree(model, { format: 'html' }, '.');
  expect(toRules(parseModel(/id="model">(.*?)<\/script>/s.exec(text)[1]))).toBe(toRules(model));
});
