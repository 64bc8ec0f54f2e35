import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { train } from '../../../src/tasks/train';
import { TreeState } from '../../../src/tasks/api/treeState';

const text = 'x,y\n1,a\n2,a\n8,b\n9,b\n';
const { model } = await train({ name: 't.csv', text }, {}, { dataPath: 't.csv', threads: 1 });

test('a file is read again only when it, its encoding or the model changes', async () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'dtree-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = path.join(folder, 'new.csv');
  const tables = new TreeState();
  const read = (encoding = 'utf-8', tree = model) =>
    tables.table(tree, { source: { name: 'new.csv', path: file }, encoding });
  writeFileSync(file, text);
  const first = await read();
  expect(await read()).toBe(first);
  writeFileSync(file, `${text}7,b\n`);
  const second = await read();
  expect(second.rowCount).toBe(5);
  const third = await read('windows-1252');
  expect(third).not.toBe(second);
  expect(await read('windows-1252', { ...model })).not.toBe(third);
  rmSync(file);
  await expect(read()).rejects.toThrow('no such file');
});

test('unsaved text is read again only when it changes', async () => {
  const tables = new TreeState();
  const read = (text) => tables.table(model, { source: { name: 'new.csv', text }, encoding: 'utf-8' });
  const first = await read(text);
  expect(await read(text)).toBe(first);
  expect((await read(text.replace('1', '3'))).columns[0].values[0]).toBe(3);
});
