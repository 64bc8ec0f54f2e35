import { posix, win32 } from 'node:path';
import { expect, test } from 'vitest';
import { isUriLink, linkBetween, linkedFile } from '../../../src/tasks/dataLink';

const raw = String.raw;

test.each([
  [win32, raw`c:\Users\me\t.dtree.json`, raw`C:\Users\me\a.csv`, 'a.csv'],
  [win32, raw`C:\users\ME\models\t.dtree.json`, raw`c:\Users\me\data\a b.csv`, '../data/a b.csv'],
  [win32, raw`C:\t.dtree.json`, raw`D:\data\a.csv`, 'D:/data/a.csv'],
  [win32, raw`C:\t.dtree.json`, raw`\\server\share\a.csv`, '//server/share/a.csv'],
  [win32, raw`\\server\share\m\t.dtree.json`, raw`\\SERVER\share\a.csv`, '../a.csv'],
  [win32, raw`\\server\one\t.dtree.json`, raw`\\server\two\a.csv`, '//server/two/a.csv'],
  [win32, raw`\\server\one\t.dtree.json`, raw`C:\a.csv`, 'C:/a.csv'],
  [posix, '/home/Me/t.dtree.json', '/home/me/a.csv', '../me/a.csv'],
  [posix, '/home/t.dtree.json', raw`/home/back\slash.csv`, raw`back\slash.csv`],
  [posix, '/home/t.dtree.json', '/home/run:1.csv', './run:1.csv'],
])('%#: a link leads back to its file', (paths, model, data, link) => {
  expect(linkBetween(model, data, paths)).toBe(link);
  expect(isUriLink(link)).toBe(false);
  expect(paths.relative(linkedFile(model, link, paths), data)).toBe('');
});
