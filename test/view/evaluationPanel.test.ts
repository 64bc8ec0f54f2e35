import { describe, expect, test } from 'vitest';
import { button, tree } from './panels';
import { expectAccessible, host, openPanel, panel, press, section, testData, textOf, view } from './user';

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
    await textOf(section('Confusion matrix')).toContain(`1–10 of ${rows}`);
    for (const theme of ['dark', 'highContrast', 'light']) {
      await view.setTheme(theme);
      await expectAccessible();
    }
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
