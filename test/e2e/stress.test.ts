// A window takes seconds to start, so each one here is unusual in several ways at once.
import { existsSync, readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { serializeModel } from '../../src/model/file/write';
import { full, modelOf } from '../unit/view/trees';
import { launch, openVsCode, testData } from './harness.mjs';

const heart = readFileSync(testData('textbook/heart.csv'), 'utf8');

const small = serializeModel(modelOf(full(1)));

const nodeCount = (vscode) => expect.poll(() => vscode.view.locator('g.node').count());

describe('in Restricted Mode, with read-only files', () => {
  let vscode;
  beforeAll(async () => {
    const [header, ...rows] = heart.trim().split('\n');
    const padded = rows.map((row) => `${row},${'x'.repeat(1000)}\n`).join('');
    vscode = await openVsCode({
      trusted: false,
      files: {
        'heart.csv': heart,
        'anywhere.csv': heart,
        'top.csv': heart,
        'large.csv': `${header},note\n${padded.repeat(8000)}`,
        'large.dtree.json': `${' '.repeat(99)}\n`.repeat(540_000) + small,
        'deep/down.txt': '',
      },
      settings: {
        'files.readonlyInclude': { '**/anywhere*': true, 'top*': true },
      },
    });
  });
  afterEach(() => vscode.reset());
  afterAll(() => vscode?.close());

  test('a tree is trained and predicts, by line numbers in a CSV over 50 MB', async () => {
    await vscode.page.locator('.statusbar').getByText('Restricted Mode').waitFor();
    await vscode.train('heart.csv');
    await vscode.selectLines('heart.csv', 2);
    await vscode.command('Decision Tree: Predict selected rows');
    await expect.poll(() => vscode.predictions()).toEqual(['No (100%)']);
    await vscode.open('large.csv');
    await vscode.command('Decision Tree: Predict selected rows');
    await vscode.answer('Which lines?', '50003-50004');
    await vscode.page.locator('.view-line', { hasText: /Line\s50004:\sNo/ }).waitFor();
  });

  test('a tree over 50 MB opens', async () => {
    await vscode.open('large.dtree.json');
    await nodeCount(vscode).toBe(3);
  });

  test.each(['anywhere', 'top'])(
    'what a pattern for "%s" makes read-only is not written unasked',
    async (name) => {
      await vscode.train(`${name}.csv`);
      await vscode.tab(`${name}.dtree.json`).and(vscode.page.locator('.dirty')).waitFor();
      await vscode.command('File: Save');
      await vscode.saveAs('Save As', `${name}-2.dtree.json`);
      await vscode.tab(`${name}.dtree.json`).waitFor({ state: 'detached' });
      await nodeCount(vscode).toBe(5);
      expect(existsSync(vscode.path(`${name}.dtree.json`))).toBe(false);
      await vscode.view.locator('g.node').first().click();
      await vscode.view.getByRole('button', { name: 'Prune here' }).click();
      await vscode.view.getByRole('alert').getByText(`${name}-2.dtree.json is read-only`).waitFor();
    },
  );

  test("Go to File finds files, and the extension's page has its picture and no dead link", async () => {
    await vscode.command('Go to File...');
    await vscode.until(vscode.item('down.txt'), () => vscode.input.fill('down'));
    await vscode.input.press('Escape');

    await vscode.command('View: Show Extensions');
    await vscode.page.locator('.extension-list-item', { hasText: 'Decision Tree Debugger' }).first().click();
    const page = vscode.view;
    const picture = page.getByRole('img').first();
    await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(1000);
    const dead = await page
      .locator('body')
      .evaluate((body) =>
        [...body.querySelectorAll('a:not([id])')]
          .map((link) => link.getAttribute('href') ?? link.textContent)
          .filter((href) => !/^(https?:|#$)/.test(href) && !body.ownerDocument.getElementById(href.slice(1))),
      );
    expect(dead).toEqual([]);
    expect(await page.locator('body').innerText()).not.toContain('From a clone');
    await page.getByRole('link', { name: 'The view', exact: true }).first().click();
    const heading = page.getByRole('heading', { name: 'The tree view' });
    await expect.poll(() => heading.evaluate((it) => it.getBoundingClientRect().top)).toBeLessThan(100);
  });
});

describe('with several roots, Auto Save and another encoding, before the window has been idle', () => {
  let vscode;
  beforeAll(async () => {
    const folders = [{ path: 'one' }, { path: 'two' }];
    vscode = await launch({
      settings: { 'files.autoSave': 'afterDelay', 'files.encoding': 'windows1252' },
      files: {
        'two/drinks.csv': '\ufeffx,y\n1,thé\n2,thé\n3,茶\n4,茶\n',
        'two/notes.txt': '',
        'one/early.dtree.json': small,
        'one/heart.csv': heart,
        'two/new.csv': heart,
        'both.code-workspace': JSON.stringify({ folders }),
      },
    });
    await vscode.page.addInitScript('window.requestIdleCallback = () => 0');
    await vscode.load({ workspace: vscode.path('both.code-workspace') });
    await vscode.ready();
  });
  afterEach(() => vscode.reset());
  afterAll(() => vscode?.close());

  test('a tree opens as a tree', async () => {
    await vscode.open('early.dtree.json');
    await nodeCount(vscode).toBe(3);
    await expect.poll(() => vscode.tab('early.dtree.json').count()).toBe(1);
  });

  test('a file in another root is evaluated', async () => {
    await vscode.train('heart.csv');
    await vscode.command('Decision Tree: Evaluate on file...');
    await vscode.pick('new.csv');
    // It is a copy of the training file, which the full tree gets right.
    await expect
      .poll(() => vscode.view.getByRole('region', { name: 'Score' }).innerText())
      .toMatch(/learned from the rows of new\.csv[^]*100% accuracy/);
  });

  test('a new tree is left alone', async () => {
    await vscode.train('drinks.csv');
    // A later change, so that the tree's turn has passed by the time that this is saved.
    await vscode.selectLines('notes.txt', 1);
    await vscode.page.keyboard.insertText('later');
    await expect.poll(() => readFileSync(vscode.path('two/notes.txt'), 'utf8')).toBe('later');
    expect(existsSync(vscode.path('two/drinks.dtree.json'))).toBe(false);
    await vscode.tab('drinks.dtree.json').and(vscode.page.locator('.dirty')).click();
    await vscode.view.locator('g.node', { hasText: '茶' }).first().waitFor();
    await vscode.command('File: Save');
    await vscode.saveAs('Save As', 'two/drinks.dtree.json');
    await vscode.page.locator('.tab.dirty').waitFor({ state: 'detached' });
    await expect
      .poll(() => readFileSync(vscode.path('two/drinks.dtree.json'), 'utf8'))
      .toContain('["thé","茶"]');
  });
});

test('a window with no folder', async () => {
  const vscode = await openVsCode({ files: { 'heart.csv': heart }, query: () => ({ ew: 'true' }) });
  onTestFinished(() => vscode.close());
  await vscode.command('Decision Tree: Train decision tree');
  await vscode.saveAs('Choose a file to train on', 'heart.csv');
  await vscode.pick('HeartDisease');
  await nodeCount(vscode).toBe(5);
});
