import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { csvOf, customers, linesWhere, trained } from '../unit/inUse/data';
import { launch } from './harness.mjs';

let vscode;
const textOf = (rows) => csvOf(rows).source.text;
const older = (years) => customers(1, 1500, (row) => ({ ...row, tenure: row.tenure + years }));
const later = customers(2, 600, (row, random) => ({
  ...row,
  tenure: 30 * row.tenure,
  prediction: row.region === 'east' && random() < 0.8 ? 'no' : row.left,
}));
const aside = (name) => vscode.view.getByRole('complementary', { name });
const wordsIn = (name) => expect.poll(() => aside(name).innerText(), { timeout: 30_000 });

beforeAll(async () => {
  const files = {
    'data.csv': textOf(older(0)),
    'later.csv': textOf(later),
    'tree.dtree.json': await trained(older(10), { maxLeaves: 3 }),
  };
  vscode = await launch({ files, settings: { 'git.enabled': true } });
  for (const words of ['init', 'add .', '-c user.name=test -c user.email=test@example.com commit -m first'])
    execFileSync('git', words.split(' '), { cwd: vscode.folder, stdio: 'ignore' });
  writeFileSync(vscode.path('tree.dtree.json'), await trained(older(0), { maxLeaves: 3 }));
  await vscode.load({ folder: vscode.folder });
  await vscode.ready();
  await vscode.open('tree.dtree.json');
  await vscode.view.locator('g.node').first().waitFor();
});
afterAll(() => vscode?.close());

it('compares a tree with its last commit, and with itself before a retraining', async () => {
  await vscode.command('Decision Tree: Compare with...');
  await vscode.pick('Last commit');
  await wordsIn('Changes').toContain('moved from 33.5 to 23.5');
  await aside('Changes').getByRole('button', { name: 'Compare their answers on a file…' }).click();
  await vscode.pick('data.csv');
  await wordsIn('Changes').toContain('plan is monthly and tenure is 24 to 33');

  writeFileSync(vscode.path('data.csv'), textOf(older(5)));
  await vscode.command('Decision Tree: Retrain');
  await aside('Changes').waitFor({ state: 'detached' });
  await vscode.command('Decision Tree: Compare with...');
  await vscode.pick('Before the last retraining');
  await wordsIn('Changes').toContain('moved from 23.5 to 28.5');
});

it("checks a file for drift, and goes to a drifted row's line", async () => {
  await vscode.command('Decision Tree: Check for drift...');
  await vscode.pick('later.csv');
  await aside('Drift')
    .getByRole('button', { name: /^tenure drifted/ })
    .click();
  const line = linesWhere(later, ({ tenure }) => tenure > 76 || tenure < 5)[3];
  await aside('Drift')
    .getByRole('button', { name: `Go to line ${line}`, exact: true })
    .click();
  await vscode.page.locator('.statusbar', { hasText: `Ln ${line},` }).waitFor();
  await vscode.reset();
});

it('grows a tree on the errors of a column, and then on its misses alone', async () => {
  await vscode.contextMenu(vscode.explorerItem('later.csv'), 'Find where a model errs...');
  for (const question of [
    "Which column holds the model's predictions?",
    'Which column holds the true values?',
  ]) {
    await vscode.quickInput.getByPlaceholder(question).waitFor();
    await vscode.quickInput.locator('.monaco-list-row.focused').waitFor();
    await vscode.input.press('Enter');
  }
  await vscode.tab('later-errors.dtree.json').waitFor();
  await wordsIn('Errors').toMatch(/Slice 1: .*region is east/);
  await aside('Errors')
    .getByRole('button', { name: /^False alarms, misses/ })
    .click();
  await vscode.pick('Misses');
  await wordsIn('Errors').toMatch(/Miss rate.*\n[^]*Slice 1: region is east\n/);
});
