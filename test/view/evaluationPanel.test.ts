import { copyFileSync, appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, describe, expect, test } from 'vitest';
import { button, tree } from './panels';
import {
  expectAccessible,
  host,
  openPanel,
  page,
  panel,
  press,
  section,
  testData,
  textOf,
  view,
} from './user';

describe('the evaluation panel', () => {
  test('a file is scored, and a cell leads to its rows', async () => {
    await openPanel(tree('shallow'), 'Evaluation');
    await textOf(section('Importance')).toMatch(/petal_length [\d.]+%/);
    await button('Evaluate on file…').click();
    await expect.poll(() => host.asked).toEqual([['run', 'evaluate']]);
    await host.evaluate(testData('textbook/iris-test.csv'));
    await textOf(section('Score')).toMatch(/97\.8% accuracy.*Rows scored 45/);
    await button(/^1 row of/).click();
    await textOf(section('Confusion matrix')).toMatch(/1–1 of 1.*✗/);
    await expectAccessible();
    await button('The tree’s own').click();
    await textOf(section('Score')).not.toContain('accuracy');
  });

  test("the tree's own score, with its interval, baseline and size curve", async () => {
    await openPanel(tree('scored'), 'Evaluation');
    await textOf(section('Score')).toMatch(
      /% accuracy.*95% interval [\d.]+% to.*Baseline.*Rows scored 105.*validation/i,
    );
    await textOf(section('Each class')).toMatch(/Precision Recall F1 Rows.*setosa 1\.000 1\.000 1\.000/);
    await panel()
      .getByRole('img', { name: /^Error against tree size.*chosen, \d+ leaves/ })
      .waitFor();
    const corner = section('Confusion matrix').getByRole('button').first();
    await corner.focus();
    for (const key of ['ArrowDown', 'Enter']) await press(key);
    const rows = await section('Confusion matrix').getByRole('button', { pressed: true }).innerText();
    await textOf(section('Confusion matrix')).toMatch(
      new RegExp(`gets ${rows} of ${rows} right.*1–10 of ${rows}.*In the test This tree`),
    );
    for (const theme of ['dark', 'highContrast', 'light']) {
      await view.setTheme(theme);
      await expectAccessible();
    }
  });

  test('an evaluation leads Worst leaves, and says when its file or the tree has changed', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'dtree-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const file = join(folder, 'june.csv');
    copyFileSync(testData('textbook/iris-test.csv'), file);
    await openPanel(tree('shallow'), 'Columns');
    await host.evaluate(file);
    await textOf(section('Worst leaves')).toMatch(/1 of \d+ rows wrong.*held-out rows of june\.csv/);
    await button('The tree’s own').click();
    await textOf(section('Worst leaves')).toContain('On the training rows');
    await textOf(page.locator('main')).not.toContain('held out');

    appendFileSync(file, '9.9,3,1.4,0.2,virginica\n');
    await button('june.csv').click();
    await textOf(section('Score')).toContain('june.csv has changed since it was evaluated');
    await expectAccessible();
    await button('Evaluate again').click();
    await textOf(section('Score')).toMatch(/own 95\.7% accuracy.*Rows scored 46/);

    await host.api.edit({ kind: 'prune', path: [] });
    await button('june.csv').click();
    await textOf(section('Score')).toContain(
      'edited since it was evaluated on june.csv, where it had accuracy 95.7%',
    );
    await button('Remove this evaluation').click();
    await textOf(section('Score')).not.toContain('june.csv');
  });

  test('training rows are not shown as held out, and an edited tree keeps a figure', async () => {
    await openPanel(tree('scored'), 'Evaluation');
    await host.api.edit({ kind: 'prune', path: [] });
    await textOf(page.locator('header')).toMatch(/estimated accuracy 3\d(\.\d)?% \(/);
    await host.evaluate(testData('textbook/iris-train.csv'));
    await textOf(section('Score')).toContain('The tree learned from the rows of iris-train.csv');
    await textOf(page.locator('body')).not.toMatch(/held.out/i);
  });

  test('the Columns panel chooses which rows are tested', async () => {
    await openPanel({ csv: testData('scores/walk.csv'), options: {} }, 'Columns');
    const header = () => textOf(page.locator('header'));
    const testOn = async (way) => {
      await panel().getByLabel('Test on').selectOption(way);
      await button('Retrain with 1 change').click();
    };
    await header().toMatch(/R² -[\d.]+ on later rows .* 0\.9\d+ on shuffled rows/);
    await textOf(panel()).toContain('Found: later rows by date.');
    await expectAccessible();
    await testOn('shuffle');
    await header().toMatch(/R² 0\.9\d+ \(/);
    await testOn('group');
    await header().toContain('on new groups');
    await testOn('detected');
    await header().toContain('on later rows');
  });

  test('regression', async () => {
    await openPanel(tree('dated'), 'Evaluation');
    await textOf(section('Score')).toMatch(
      /R² on later rows.*RMSE [\d.]+ MAE [\d.]+.*On shuffled rows, R² is 0\.9/,
    );
    await panel()
      .getByRole('img', { name: /^Predicted against actual sales/ })
      .waitFor();
    await expectAccessible();
  });
});
