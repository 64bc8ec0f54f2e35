import { describe, expect, test } from 'vitest';
import { button, inspect, rival, tree } from './panels';
import { expectAccessible, host, nodes, open, openPanel, page, panel, section, textOf } from './user';

const nodeCount = () => expect.poll(() => nodes().count());
/** The root's column, and the condition on its first branch. */
const rootSplit = () =>
  expect.poll(async () => {
    const [root, first] = await nodes().evaluateAll((all) => all.map((node) => node.ariaLabel.split(',')[0]));
    return `${root} ${first}`;
  });

describe('the node panel', () => {
  test("ID3's gains, with the arithmetic behind them", async () => {
    await inspect('id3');
    await textOf(section('Why this split')).toMatch(/Weather .*0\.592 Temperature .*0\.522 Wind .*0\.306/);
    await textOf(section('Why this split')).toContain('Branch 3 → No (100%) Rainy 2 rows of No 2');
    await textOf(section('Arithmetic')).toBe('Arithmetic');
    await button('Arithmetic').click();
    await textOf(section('Arithmetic')).toMatch(
      /\(3\/7\)·log₂\(3\/7\) = 0\.985 Sunny .*= 0\.918.*KL divergence.*gain .*= 0\.592/,
    );
    await rival('Wind').click();
    await textOf(section('Arithmetic')).toContain('= 0.306');
    await expectAccessible();
  });

  test("C4.5's ratios, a near tie, and why Day is ruled out", async () => {
    await inspect('c45');
    await textOf(rival('Weather')).toMatch(/in use 0\.380 gain 0\.592 · split information 1\.557/);
    await textOf(rival('Temperature')).toContain('near tie 0.378');
    await textOf(rival('Wind')).toContain('0.197');
    await textOf(rival('Day')).toMatch(/0\.351 gain 0\.985.*Ruled out: it has no two branches of 2 rows/);
    await expectAccessible();
  });

  test('a tie, and a leaf that cannot be separated', async () => {
    await inspect('fruit');
    await textOf(rival('Color')).toContain('tie 0.373');
    await textOf(rival('Diameter')).toMatch(/≤ 2 .*tie 0\.373/);
    await nodes()
      .filter({ hasText: /Apple.*2 rows/ })
      .click();
    await textOf(section('Why it stopped')).toContain('Cannot be separated');
  });

  test("a rival's picture, and a rule to copy", async () => {
    await inspect('heart');
    await textOf(rival('Angina')).toContain('in use 0.276');
    await rival('Age').click();
    await panel().getByRole('img', { name: 'Histogram by class of Age, cut at 58.5.' }).waitFor();
    await panel()
      .getByRole('img', { name: /at 39\.5, and the best 0\.261 at 58\.5/ })
      .waitFor();
    await nodes().filter({ hasText: /^Age/ }).click();
    await textOf(rival('Age')).toContain('≤ 41 in use 0.375');
    await textOf(rival('Sex')).toContain('0.125');
    await button('Copy rule').click();
    await button('Copied').waitFor();
    await expect
      .poll(() => host.asked)
      .toEqual([['copy', 'If Angina is Yes, then HeartDisease is Yes (75%)']]);
  });

  test('a limit names its setting, and rows are listed', async () => {
    await inspect('shallow');
    await textOf(section('Why this split')).toMatch(/petal_length and petal_width tie/);
    await button('Rows').click();
    await textOf(section('Rows')).toContain('1–10 of 105');
    await button('Next page').click();
    await textOf(section('Rows')).toMatch(/11–20 of 105.* 12 /);
    await expectAccessible();

    await nodes().nth(7).click();
    await textOf(section('Why it stopped')).toMatch(/Depth limit.*Raise "Maximum depth"/);
    await panel().getByLabel('Only wrong predictions').check();
    await textOf(section('Rows')).toContain('1–5 of 5');
  });

  test('the worst leaves lead to their nodes', async () => {
    await openPanel(tree('shallow'), 'Evaluation');
    await textOf(section('Worst leaves')).toMatch(
      /virginica, with 5 of 15 rows wrong.*petal.*all leaves: 4\.8% wrong/,
    );
    await expectAccessible();
    await button(/5 of 15 rows wrong/).click();
    await textOf(section('Rule')).toMatch(/is virginica.*versicolor \(5 rows\)/);
  });

  test('a leak is left out from its warning', async () => {
    await open(tree('leaky'));
    const fix = page.getByRole('button', { name: 'Leave it out' });
    await fix.click();
    await page.getByText('Left out: refund').waitFor();
    expect(await fix.count()).toBe(0);
  });

  test("a regression node's rows, worst first", async () => {
    await inspect('spread');
    await button('Rows').click();
    await panel().getByLabel('Largest errors first').check();
    await expect.poll(() => button(/^Go to line/).allInnerTexts()).toEqual(['4', '5', '2', '3']);
  });

  test('a cut at minus infinity is drawn at the end of the axis', async () => {
    await inspect('infinite');
    await textOf(section('Why this split')).toContain('4 rows are off the axis');
    expect(await panel().innerHTML()).not.toMatch(/NaN|Infinity/);
  });

  test('2,000 columns and 100 classes', async () => {
    await inspect('wide');
    await panel()
      .getByRole('img', { name: /^A histogram for each class/ })
      .waitFor();
    await section('Why this split').getByLabel('Filter columns').fill('c1999');
    await rival('c1999').click();
    await panel()
      .getByRole('img', { name: /each class of c1999/ })
      .waitFor();
    await page.getByRole('tab', { name: 'Columns' }).click();
    await button('Show 100 more of 1,951').waitFor();
  });
});

describe('reshaping', () => {
  test('prune, grow, split on a rival and type a cut, then undo each', async () => {
    await inspect('heart');
    await button('Prune here').click();
    await nodeCount().toBe(1);
    await textOf(section('Why it stopped')).toContain('Stopped by hand');
    await button('Grow from here').click();
    await nodeCount().toBe(3);
    await button('Grow fully').click();
    await nodeCount().toBe(5);

    await rival('Age').click();
    await button('Split on this column').click();
    await rootSplit().toBe('Age ≤ 58.5');
    await textOf(section('Why this split')).toContain('This split was set by hand. It gains 0.261.');
    const cut = panel().getByRole('textbox', { name: 'Cut at' });
    for (const [text, refusal] of [
      ['forty', 'Type a number'],
      ['99', 'would split nothing'],
    ]) {
      await cut.fill(text);
      await cut.press('Enter');
      await textOf(panel().getByRole('alert')).toContain(refusal);
    }
    await cut.fill('45');
    await cut.press('Enter');
    await rootSplit().toBe('Age ≤ 45');

    await host.undo();
    await rootSplit().toBe('Age ≤ 58.5');
    await host.undo();
    await rootSplit().toMatch(/^Angina/);
    for (const count of [3, 1, 5]) {
      await host.undo();
      await nodeCount().toBe(count);
    }
  });

  test('a date is cut by typing one, and the score becomes an estimate', async () => {
    await inspect('dated');
    await panel()
      .getByRole('img', { name: /^Scatter plot of sales against day, cut at 2024-02-29/ })
      .waitFor();
    await panel().getByRole('textbox', { name: 'Cut at' }).fill('2024-01-31');
    await button('Move the cut').click();
    await textOf(section('Why this split')).toMatch(/on or before 2024-01-31 [\d.]+ 31 after/);
    await expectAccessible();
    await page.getByRole('tab', { name: 'Evaluation' }).click();
    await textOf(section('Score')).toContain('R², estimated');
  });
});
