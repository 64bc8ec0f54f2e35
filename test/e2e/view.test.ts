// What the view needs of VS Code. The rest of it is tested in test/view.
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { serializeModel } from '../../src/model/file/write';
import { train } from '../../src/tasks/train';
import { accessibilityFaults } from '../view/accessibility.mjs';
import { openVsCode, testData } from './harness.mjs';

const textbook = (name) => readFileSync(testData(`textbook/${name}.csv`), 'utf8');
const PLAIN = { prune: 'none', score: 'none' };
const TREES = {
  iris: [textbook('iris-train'), { ...PLAIN, criterion: 'entropy', maxDepth: 3 }],
  moving: [textbook('heart'), { ...PLAIN, criterion: 'gini' }],
};

let vscode;
beforeAll(async () => {
  const files = {};
  for (const [name, [text, options]] of Object.entries(TREES)) {
    const { model } = await train({ name, text }, options, { dataPath: `${name}.csv`, threads: 1 });
    Object.assign(files, { [`${name}.csv`]: text, [`${name}.dtree.json`]: serializeModel(model) });
  }
  vscode = await openVsCode({ files });
});
afterEach(async ({ task }) => {
  if (task.result?.state === 'fail') await vscode.screenshot(task.name.replace(/\W+/g, '-'));
  await vscode.reset();
});
afterAll(() => vscode?.close());

const nodes = (kind = '') => vscode.view.locator(`g.node${kind}`);
const panel = () => vscode.view.getByRole('tabpanel');
const button = (name) => vscode.view.getByRole('button', { name });
const section = (name) => panel().getByRole('region', { name, exact: true });
const press = (key) => vscode.page.keyboard.press(key);
const textOf = (locator) => expect.poll(async () => (await locator.innerText()).replace(/\s+/g, ' '));
const countOf = (locator) => expect.poll(() => locator.count());

const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { x, y } = element.getBoundingClientRect();
    return element.ownerDocument.elementFromPoint(x + 2, y + 2) === element;
  });

async function open(name) {
  await vscode.open(`${name}.dtree.json`);
  await nodes().first().waitFor();
}

test('the place survives hiding the tab and reloading the window', async () => {
  await open('iris');
  await nodes().nth(2).click();
  await press('Space');
  await countOf(nodes()).toBe(3);
  await press('+');
  const place = async () => [await nodes().count(), await nodes('.is-selected').boundingBox()];
  await vscode.view.getByRole('tabpanel').waitFor();
  const before = await place();
  await vscode.open('iris.csv');
  await open('iris');
  await expect.poll(place).toEqual(before);
  await vscode.reload();
  await expect.poll(place).toEqual(before);
});

test("the view's edits are undone one by one", async () => {
  await open('iris');
  await button('Size').click();
  const slider = vscode.view.getByRole('slider', { disabled: false });
  await slider.press('ArrowLeft');
  await countOf(nodes('.tree-leaf')).toBe(4);
  await countOf(vscode.page.locator('.tab.dirty')).toBe(0);
  await press('Enter');
  await countOf(vscode.page.locator('.tab.dirty')).toBe(1);
  await nodes().first().click();
  await button('Prune here').click();
  await countOf(nodes()).toBe(1);
  for (const leaves of ['4 leaves', '5 leaves']) {
    await vscode.command('Undo');
    await textOf(vscode.view.locator('.view-summary')).toContain(leaves);
  }
});

test('a rule is copied, and wrong rows lead to the CSV', async () => {
  await open('iris');
  await nodes().nth(7).click();
  await button('Copy rule').click();
  await expect.poll(() => vscode.clipboard()).toMatch(/^If .*petal_length.*, then species is virginica/);
  await button('Rows').last().click();
  await panel().getByLabel('Only wrong predictions').check();
  await textOf(section('Rows')).toContain('1–5 of 5');
  const line = await button(/^Go to line/)
    .first()
    .innerText();
  await button(/^Go to line/)
    .first()
    .click();
  const cells = TREES.iris[0].split('\n')[line - 1];
  await vscode.page
    .locator('.statusbar')
    .getByText(`Ln ${line}, Col ${cells.length + 1} (${cells.length} selected)`)
    .waitFor();
  // The editor has split, which moves the panel below the tree.
  await expect.poll(() => isInSight(button(`Go to line ${line}`))).toBe(true);
  await button('Open as CSV').click();
  await vscode.page.locator('.monaco-editor[data-uri^="untitled"]').getByText(cells).waitFor();
});

test('a CSV that has moved is located, and one that has changed is retrained on', async () => {
  renameSync(vscode.path('moving.csv'), vscode.path('moved.csv'));
  await open('moving');
  await button('Size').click();
  await textOf(vscode.view.getByRole('alert')).toContain('cannot be found');
  expect(await vscode.view.getByRole('slider').count()).toBe(0);
  await button('Close the size slider').click();
  await nodes().first().click();
  await button('Locate the file…').click();
  await vscode.pick('moved.csv');
  await textOf(section('Why this split')).toMatch(/Angina .*in use 0\.276/);

  writeFileSync(vscode.path('moved.csv'), `${textbook('heart').trim()}\nMale,No,30,No\n`);
  await nodes().filter({ hasText: /^Age/ }).click();
  await textOf(section('Why this split').getByRole('alert')).toContain('changed');
  await button('Arithmetic').click();
  await textOf(section('Arithmetic')).toContain('= 0.375');
  await textOf(section('Rule')).toContain('Angina is Yes');
  expect(await accessibilityFaults(panel())).toEqual([]);
  await panel().getByRole('button', { name: 'Retrain' }).click();
  await nodes()
    .first()
    .getByText(/^8 rows/)
    .waitFor();
});

test('a PNG export is the SVG at twice the size', async () => {
  await open('iris');
  for (const format of ['SVG', 'PNG']) {
    await vscode.command('Decision Tree: Export tree...');
    await vscode.pick(format);
    if (format === 'SVG') await vscode.pick('Save to a file...');
    const file = `picture.${format.toLowerCase()}`;
    await vscode.saveAs(`Save as ${format}`, file);
    await vscode.notification(file).waitFor();
  }
  const [, width, height] = /width="(\d+)" height="(\d+)"/.exec(
    readFileSync(vscode.path('picture.svg'), 'utf8'),
  );
  const png = readFileSync(vscode.path('picture.png'));
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([2 * width, 2 * height]);
});
