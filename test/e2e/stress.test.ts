import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serializeModel } from '../../src/model/file/write';
import { full, modelOf } from '../unit/view/trees';
import { launch, openVsCode, testData } from './harness.mjs';

const heart = readFileSync(testData('textbook/heart.csv'), 'utf8');

async function open(options) {
  const vscode = await openVsCode(options);
  onTestFinished(() => vscode.close());
  return vscode;
}

const nodeCount = (vscode) => expect.poll(() => vscode.view.locator('g.node').count());

describe('settings', () => {
  test('Auto Save and another encoding leave a new tree alone', async () => {
    const vscode = await open({
      files: { 'drinks.csv': '\ufeffx,y\n1,thé\n2,thé\n3,茶\n4,茶\n', 'notes.txt': '' },
      settings: { 'files.autoSave': 'afterDelay', 'files.encoding': 'windows1252' },
    });
    await vscode.train('drinks.csv');
    // A later change, so that the tree's turn has passed by the time that this is saved.
    await vscode.selectLines('notes.txt', 1);
    await vscode.page.keyboard.insertText('later');
    await expect.poll(() => readFileSync(vscode.path('notes.txt'), 'utf8')).toBe('later');
    expect(existsSync(vscode.path('drinks.dtree.json'))).toBe(false);
    await vscode.tab('drinks.dtree.json').and(vscode.page.locator('.dirty')).click();
    await vscode.view.locator('g.node', { hasText: '茶' }).first().waitFor();
    await vscode.command('File: Save');
    await vscode.saveAs('Save As', 'drinks.dtree.json');
    await vscode.explorerItem('drinks.dtree.json').waitFor();
    await expect.poll(() => readFileSync(vscode.path('drinks.dtree.json'), 'utf8')).toContain('["thé","茶"]');
  });

  test.each(['**/heart*', 'heart*'])('what %s makes read-only is not written unasked', async (glob) => {
    const vscode = await open({
      files: { 'heart.csv': heart },
      settings: { 'files.readonlyInclude': { [glob]: true } },
    });
    await vscode.train('heart.csv');
    await vscode.tab('heart.dtree.json').and(vscode.page.locator('.dirty')).waitFor();
    await vscode.command('File: Save');
    await vscode.saveAs('Save As', 'heart-2.dtree.json');
    await vscode.tab('heart.dtree.json').waitFor({ state: 'detached' });
    await nodeCount(vscode).toBe(5);
    expect(existsSync(vscode.path('heart.dtree.json'))).toBe(false);
    await vscode.command('Decision Tree: Retrain');
    await vscode.notification('heart-2.dtree.json is read-only').waitFor();
  });
});

describe('workspaces', () => {
  test('a tree opens as a tree in a window that has not yet been idle', async () => {
    const vscode = await launch({ files: { 'early.dtree.json': serializeModel(modelOf(full(1))) } });
    onTestFinished(() => vscode.close());
    await vscode.page.addInitScript('window.requestIdleCallback = () => 0');
    await vscode.load({ folder: vscode.folder });
    await vscode.ready();
    await vscode.open('early.dtree.json');
    await nodeCount(vscode).toBe(3);
    await expect.poll(() => vscode.tab('early.dtree.json').count()).toBe(1);
  });

  test('Restricted Mode', async () => {
    const vscode = await open({ files: { 'heart.csv': heart }, trusted: false });
    await vscode.page.locator('.statusbar').getByText('Restricted Mode').waitFor();
    await vscode.train('heart.csv');
    await vscode.selectLines('heart.csv', 2);
    await vscode.command('Decision Tree: Predict selected rows');
    await expect.poll(() => vscode.predictions()).toEqual(['No (100%)']);
  });

  test('no folder', async () => {
    const vscode = await open({ files: { 'heart.csv': heart }, query: () => ({ ew: 'true' }) });
    await vscode.command('Decision Tree: Train decision tree');
    await vscode.saveAs('Choose a file to train on', 'heart.csv');
    await vscode.pick('HeartDisease');
    await nodeCount(vscode).toBe(5);
  });

  test('several roots', async () => {
    const folders = [{ path: 'one' }, { path: 'two' }];
    const vscode = await open({
      files: {
        'one/heart.csv': heart,
        'two/new.csv': heart,
        'both.code-workspace': JSON.stringify({ folders }),
      },
      query: (folder) => ({ workspace: `${folder}/both.code-workspace` }),
    });
    await vscode.train('heart.csv');
    await vscode.command('Decision Tree: Evaluate on file...');
    await vscode.pick('new.csv');
    await vscode.view.getByText('new.csv').first().waitFor({ state: 'attached' });
  });
});

describe('large files', () => {
  test('over 50 MB, a CSV is predicted by line numbers, and a tree opens', async () => {
    const [header, ...rows] = heart.trim().split('\n');
    const padded = rows.map((row) => `${row},${'x'.repeat(1000)}\n`).join('');
    const vscode = await open({
      files: {
        'heart.csv': heart,
        'large.csv': `${header},note\n${padded.repeat(8000)}`,
        'large.dtree.json': `${' '.repeat(99)}\n`.repeat(540_000) + serializeModel(modelOf(full(1))),
      },
    });
    await vscode.train('heart.csv');
    await vscode.open('large.csv');
    await vscode.command('Decision Tree: Predict selected rows');
    await vscode.answer('Which lines?', '50003-50004');
    await vscode.page.locator('.view-line', { hasText: /Line\s50004:\sNo/ }).waitFor();
    await vscode.open('large.dtree.json');
    await nodeCount(vscode).toBe(3);
  });
});
