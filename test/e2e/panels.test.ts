import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { serializeModel } from '../../src/model/file';
import { train } from '../../src/tasks/train';
import { accessibilityFaults } from './accessibility.mjs';
import { openVsCode, testData } from './harness.mjs';

const textbook = (name) => readFileSync(testData(`textbook/${name}.csv`), 'utf8');
const table = (header, rows, row) => [header, ...Array.from({ length: rows }, (_, at) => row(at))].join('\n');
const wideColumns = Array.from({ length: 2000 }, (_, column) => column);
const PLAIN = { prune: 'none', score: 'none' };

/** Each tree's CSV and options. */
const TREES = {
  id3: [textbook('running'), { ...PLAIN, algorithm: 'id3' }],
  c45: [textbook('running-with-day'), { ...PLAIN, algorithm: 'c45', include: ['Day'] }],
  day: [textbook('running-with-day'), { ...PLAIN, algorithm: 'id3' }],
  heart: [textbook('heart'), { ...PLAIN, criterion: 'gini' }],
  moving: [textbook('heart'), { ...PLAIN, criterion: 'gini' }],
  fruit: [textbook('fruit'), { ...PLAIN, criterion: 'gini' }],
  shallow: [textbook('iris-train'), { ...PLAIN, criterion: 'entropy', maxDepth: 3 }],
  scored: [textbook('iris-train'), {}],
  dated: [
    table(
      'day,sales',
      120,
      (at) =>
        `${new Date(Date.UTC(2024, 0, 1 + at)).toJSON().slice(0, 10)},${(at < 60 ? 10 : 30) + (at % 7) / 4}`,
    ),
    {},
  ],
  infinite: [readFileSync(testData('edge/infinite_values.csv'), 'utf8'), PLAIN],
  marks: [readFileSync(testData('edge/na_category.csv'), 'utf8'), PLAIN],
  unsure: [
    table(
      'when,size,y',
      12,
      (at) => `0${1 + (at % 3)}/0${1 + (at % 4)}/2024,${at % 5},${at % 3 ? 'p' : 'q'}`,
    ),
    PLAIN,
  ],
  leaky: [table('x,refund,y', 80, (at) => `${at % 7},${at % 2},${at % 2 ? 'p' : 'q'}`), {}],
  grouped: [`amount\ty\n1,200\tp\n1,300\tp\n2,100\tq\n`, PLAIN],
  spread: ['a,y\n1,9\n2,3\n3,20\n4,8\n', { ...PLAIN, maxDepth: 1 }],
  wide: [
    table([...wideColumns.map((column) => `c${column}`), 'y'], 200, (at) => [
      ...wideColumns.map((column) => (at * (column + 1)) % 23),
      `k${at % 100}`,
    ]),
    { ...PLAIN, maxDepth: 2 },
  ],
};

let vscode;
beforeAll(async () => {
  const files = {};
  for (const [name, [text, options]] of Object.entries(TREES)) {
    const { model } = await train({ name, text }, options, { dataPath: `${name}.csv`, threads: 1 });
    Object.assign(files, { [`${name}.csv`]: text, [`${name}.dtree.json`]: serializeModel(model) });
  }
  vscode = await openVsCode({ files, copy: [testData('textbook/iris-test.csv')] });
});
afterEach(async ({ task }) => {
  if (task.result?.state === 'fail') await vscode.screenshot(task.name.replace(/\W+/g, '-'));
  await vscode.reset();
});
afterAll(() => vscode?.close());

const panel = () => vscode.view.getByRole('tabpanel');
const nodes = () => vscode.view.locator('g.node');
const button = (name) => panel().getByRole('button', { name });
const section = (name) => panel().getByRole('region', { name, exact: true });
const textOf = (locator) => expect.poll(async () => (await locator.innerText()).replace(/\s+/g, ' '));
const nodeCount = () => expect.poll(() => nodes().count());
/** The root's column, and the condition on its first branch. */
const rootSplit = () =>
  expect.poll(async () => {
    const [root, first] = await nodes().evaluateAll((all) => all.map((node) => node.ariaLabel.split(',')[0]));
    return `${root} ${first}`;
  });
/** An answer that is about to be replaced ignores clicks. */
const rival = (name) =>
  panel()
    .locator('[aria-busy="false"]')
    .getByRole('button', { name: new RegExp(`^${name} `) });

const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { x, y } = element.getBoundingClientRect();
    return element.ownerDocument.elementFromPoint(x + 2, y + 2) === element;
  });

async function inspect(name, node = 0) {
  await vscode.open(`${name}.dtree.json`);
  await nodes().nth(node).click();
}

async function openPanel(name, tab) {
  await vscode.open(`${name}.dtree.json`);
  await vscode.view.getByRole('button', { name: tab, exact: true }).click();
}

async function expectAccessible() {
  await panel().locator('[aria-busy="true"]').first().waitFor({ state: 'detached' });
  expect(await accessibilityFaults(panel())).toEqual([]);
}

describe('the node panel', () => {
  test("ID3's gains, with the arithmetic behind them", async () => {
    await inspect('id3');
    await textOf(section('Why this split')).toMatch(/Weather .*0\.592 Temperature .*0\.522 Wind .*0\.306/);
    await textOf(section('Why this split')).toContain('Branch 3 → No (100%) Rainy 2 No 2');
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
    await expect.poll(() => vscode.clipboard()).toBe('If Angina is Yes, then HeartDisease is Yes (75%)');
  });

  test('a limit names its setting, and wrong rows lead to the CSV', async () => {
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
    const line = await button(/^Go to line/)
      .first()
      .innerText();
    await button(/^Go to line/)
      .first()
      .click();
    const cells = TREES.shallow[0].split('\n')[line - 1];
    await vscode.page
      .locator('.statusbar')
      .getByText(`Ln ${line}, Col ${cells.length + 1} (${cells.length} selected)`)
      .waitFor();
    // The editor has split, which moves the panel below the tree.
    await expect.poll(() => isInSight(button(`Go to line ${line}`))).toBe(true);
    await button('Open as CSV').click();
    await vscode.page.locator('.monaco-editor[data-uri^="untitled"]').getByText(cells).waitFor();
  });

  test('the worst leaves lead to their nodes', async () => {
    await openPanel('shallow', 'Evaluation');
    await textOf(section('Worst leaves')).toMatch(
      /virginica: 5 of 15 rows wrong.*petal.*all leaves: 4\.8% wrong/,
    );
    await expectAccessible();
    await button(/5 of 15 rows wrong/).click();
    await textOf(section('Rule')).toMatch(/is virginica.*versicolor \(5\)/);
  });

  test('a leak is left out from its warning', async () => {
    await vscode.open('leaky.dtree.json');
    const fix = vscode.view.getByRole('button', { name: 'Leave it out' });
    await fix.click();
    await vscode.view.getByText('Left out: refund').waitFor();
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
    await vscode.view.getByRole('tab', { name: 'Columns' }).click();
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
      ['4,5', 'Type a number'],
      ['99', 'would split nothing'],
    ]) {
      await cut.fill(text);
      await cut.press('Enter');
      await textOf(panel().getByRole('alert')).toContain(refusal);
    }
    await cut.fill('45');
    await cut.press('Enter');
    await rootSplit().toBe('Age ≤ 45');

    await vscode.command('Undo');
    await rootSplit().toBe('Age ≤ 58.5');
    await vscode.command('Undo');
    await rootSplit().toMatch(/^Angina/);
    for (const count of [3, 1, 5]) {
      await vscode.command('Undo');
      await nodeCount().toBe(count);
    }
  });

  test('a date is cut by typing one, and the old score is withdrawn', async () => {
    await inspect('dated');
    await panel()
      .getByRole('img', { name: /^Scatter plot of sales against day, cut at 2024-02-29/ })
      .waitFor();
    await panel().getByRole('textbox', { name: 'Cut at' }).fill('2024-01-31');
    await button('Move the cut').click();
    await textOf(section('Why this split')).toMatch(/on or before 2024-01-31 [\d.]+ 31 after/);
    await expectAccessible();
    await vscode.view.getByRole('tab', { name: 'Evaluation' }).click();
    await textOf(section('Score')).toContain('withdrawn');
  });

  test('a CSV that has moved is located, and one that has changed is retrained on', async () => {
    renameSync(vscode.path('moving.csv'), vscode.path('moved.csv'));
    await inspect('moving');
    await button('Locate the file…').click();
    await vscode.pick('moved.csv');
    await textOf(rival('Angina')).toContain('0.276');

    writeFileSync(vscode.path('moved.csv'), `${textbook('heart').trim()}\nMale,No,30,No\n`);
    await nodes().filter({ hasText: /^Age/ }).click();
    await textOf(section('Why this split').getByRole('alert')).toContain('changed');
    await button('Arithmetic').click();
    await textOf(section('Arithmetic')).toContain('= 0.375');
    await textOf(section('Rule')).toContain('Angina is Yes');
    await expectAccessible();
    await button('Retrain').click();
    await nodes()
      .first()
      .getByText(/^8 rows/)
      .waitFor();
  });
});

describe('the evaluation panel', () => {
  test('a file is scored, and a cell leads to its rows', async () => {
    await openPanel('shallow', 'Evaluation');
    await textOf(section('Importance')).toMatch(/petal_length [\d.]+%/);
    await button('Evaluate on file…').click();
    await vscode.pick('iris-test.csv');
    await textOf(section('Score')).toMatch(/97\.8% accuracy.*Rows scored 45/);
    await button(/^1 row of/).click();
    await textOf(section('Confusion matrix')).toMatch(/1–1 of 1.*✗/);
    await expectAccessible();
    await button('The tree’s own').click();
    await textOf(section('Score')).not.toContain('accuracy');
  });

  test("the tree's own score, with its interval, baseline and size curve", async () => {
    await openPanel('scored', 'Evaluation');
    await textOf(section('Score')).toMatch(
      /% accuracy.*95% interval [\d.]+% to.*Baseline.*Rows scored 105.*validation/i,
    );
    await textOf(section('Each class')).toMatch(/Precision Recall F1 Rows.*setosa 1\.000 1\.000 1\.000/);
    await panel()
      .getByRole('img', { name: /^Error against tree size.*chosen, \d+ leaves/ })
      .waitFor();
    const corner = section('Confusion matrix').getByRole('button').first();
    await corner.focus();
    for (const key of ['ArrowDown', 'Enter']) await vscode.page.keyboard.press(key);
    const rows = await section('Confusion matrix').getByRole('button', { pressed: true }).innerText();
    await textOf(section('Confusion matrix')).toContain(`1–10 of ${rows}`);
    for (const theme of ['dark', 'highContrast', 'light']) {
      await vscode.setTheme(theme);
      await expectAccessible();
    }
  });

  test('regression', async () => {
    await openPanel('dated', 'Evaluation');
    await textOf(section('Score')).toMatch(/0\.9\d\d R².*RMSE [\d.]+ MAE [\d.]+/);
    await panel()
      .getByRole('img', { name: /^Predicted against actual sales/ })
      .waitFor();
    await expectAccessible();
  });
});

describe('the columns panel', () => {
  const column = (name) => panel().getByRole('listitem', { name, exact: true });

  test('an identifier is put back, and then fools ID3', async () => {
    await openPanel('day', 'Columns');
    await textOf(column('Day')).toMatch(/identifier/);
    await panel().getByLabel('Use Day').check();
    await panel().getByLabel('Use Wind').uncheck();
    await expectAccessible();
    await button('Retrain with 2 changes').click();
    await textOf(column('Wind')).toContain('You left it out');
    await vscode.view.getByRole('tab', { name: 'Node' }).click();
    await textOf(rival('Day')).toContain('in use 0.985');
  });

  test('a type is changed, and ambiguous dates are settled', async () => {
    await openPanel('unsure', 'Columns');
    await panel().getByLabel('Type of size').selectOption('category');
    await panel().getByLabel('Date order of when').selectOption('day first');
    await button('Retrain with 2 changes').click();
    await textOf(column('size')).toContain('5 categories');
    await textOf(column('when')).toContain('2024-01-01 to 2024-04-03');
  });

  test('a decimal mark is changed, and changed back', async () => {
    await openPanel('grouped', 'Columns');
    await textOf(column('amount')).toContain('1200 to 2100');
    await panel().getByLabel('Decimal mark of amount').selectOption('comma');
    await expectAccessible();
    await button('Retrain with 1 change').click();
    await textOf(column('amount')).toContain('1.2 to 2.1');
    await panel().getByLabel('Decimal mark of amount').selectOption('point');
    await button('Retrain with 1 change').click();
    await textOf(column('amount')).toContain('1200 to 2100');
  });

  test('NA is read as missing on request', async () => {
    await openPanel('marks', 'Columns');
    await textOf(column('region')).toContain('2 missing');
    await panel().getByLabel('Meaning of NA in region').selectOption('missing');
    await button('Retrain with 1 change').click();
    await textOf(column('region')).toContain('4 missing');
    await panel().getByLabel('Meaning of NA in region').selectOption('a value');
    await button('Retrain with 1 change').click();
    await textOf(column('region')).toContain('2 missing');
  });
});
