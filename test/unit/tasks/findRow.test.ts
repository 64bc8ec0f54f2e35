import { expect, test } from 'vitest';
import { localApi } from '../../../src/tasks/api/local';

const TEXT = 'x,note,y\n1,,a\n2,"two\nlines",a\n8,,b\n1,,a\n9,,b\n';

test.each([
  ['where it was', TEXT, 5, ['8', '', 'b'], { first: 5, last: 5 }],
  ['after a deletion', TEXT.replace('1,,a\n', ''), 3, ['2', 'two\nlines', 'a'], { first: 2, last: 3 }],
  ['past the new end', TEXT.replace('8,,b\n', ''), 7, ['9', '', 'b'], { first: 6, last: 6 }],
  ['as the nearer twin', TEXT.replace('8,,b\n', ''), 6, ['1', '', 'a'], { first: 5, last: 5 }],
  ['nowhere once it has changed', TEXT.replace('8,', '7,'), 5, ['8', '', 'b'], undefined],
])('a listed row is found %s', async (_, text, line, cells, lines) => {
  const api = localApi({
    links: { stampOf: async () => text, sourceOf: async () => ({ name: 't.csv', text }) },
  });
  await api.train({ name: 't.csv', text: TEXT }, {}, { link: 't.csv', threads: 1 });
  expect(await api.findRow({ line, cells })).toEqual(lines);
  expect(await api.findRow({ line, cells }, { link: 'other.csv', encoding: 'utf-8' })).toEqual(lines);
});
