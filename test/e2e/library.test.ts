import { readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { root } from '../../scripts/shell.mjs';
import { fixture } from '../unit/libraries/fixtures';
import { openVsCode } from './harness.mjs';

const unnamed = fixture('newest/xgboost-pruned-unnamed.booster.ubj');
const samples = ['penguins-sex.joblib', 'penguins.csv'].map((name) => path.join(root, 'media/samples', name));
let vscode;

beforeAll(async () => {
  vscode = await openVsCode({
    copy: samples,
    files: { 'bare.ubj': readFileSync(unnamed.path), 'rows.csv': unnamed.csv },
  });
});
afterEach(() => vscode.reset());
afterAll(() => vscode?.close());

const text = (locator) =>
  expect.poll(async () => (await locator.allInnerTexts()).join(' ').replace(/\s+/g, ' '));

async function openModel(name: string) {
  await vscode.contextMenu(vscode.explorerItem(name), 'Open as decision tree');
  await vscode.view.locator('.l-card').first().waitFor();
}

it("opens a boosted model, attaches data, explains and steps a row, and summarises it, without changing the model's file", async () => {
  await openModel('penguins-sex.joblib');
  await vscode.view.getByRole('button', { name: 'Attach data…' }).click();
  await vscode.pick('penguins.csv');
  await vscode.pick('sex');
  await text(vscode.view.getByRole('banner')).toContain('accuracy 97.3% on penguins.csv');

  await vscode.selectLines('penguins.csv', 2);
  await vscode.command('Decision Tree: Why this answer?');
  const why = vscode.view.getByRole('complementary', { name: 'Why this answer?' });
  await text(why).toContain('Line 2: male (77.2%)');

  await vscode.command('Decision Tree: Step through selected rows');
  await text(why).toContain('After 0 of 40 trees');
  const toolbar = vscode.page.locator('.debug-toolbar');
  await toolbar.getByRole('button', { name: 'Step Over', disabled: false }).click();
  await text(why).toContain('After 1 of 40 trees');
  await vscode.view.locator('g.node.is-lit').first().waitFor();
  await text(vscode.page.locator('.debug-variables .monaco-list-row')).toContain('Running total');
  await toolbar.getByRole('button', { name: 'Stop' }).click();
  await toolbar.waitFor({ state: 'hidden' });

  await vscode.command('Decision Tree: Summarise as one tree...');
  await vscode.saveAs("Save the model's answers", 'answers.csv');
  await vscode.notification(/[89]\d(\.\d)?% faithful on unseen rows/).waitFor();
  expect(readFileSync(vscode.path('penguins-sex.joblib'))).toEqual(readFileSync(samples[0]));
  await vscode.command('Explorer: Focus on Folders View');
});

it('has the order of the columns confirmed for a model without names', async () => {
  await openModel('bare.ubj');
  await vscode.selectLines('rows.csv', 2);
  await vscode.command('Decision Tree: Predict selected rows');
  await vscode.page.getByPlaceholder('Tick the 5').press('Enter');
  await vscode.pick('As in the file');
  // The star is for its missing usage.
  await expect.poll(() => vscode.predictions()).toEqual([`${unnamed.outputs[0][0].toFixed(2)} *`]);
  await vscode.view.getByRole('article', { name: 'tenure', exact: true }).waitFor();
});
