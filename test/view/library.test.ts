import path from 'node:path';
import { afterAll, afterEach, expect, it } from 'vitest';
import { root } from '../../scripts/shell.mjs';
import { referenceTo } from '../../src/present/libraries/source';
import { fixture } from '../unit/libraries/fixtures';
import { closeBrowser, closeViews } from './harness.mjs';
import { card, countOf, expectAccessible, host, nodes, open, page, PLAIN, section, textOf } from './user';

afterEach(async () => expect(await closeViews()).toEqual([]));
afterAll(closeBrowser);

const sample = (name: string) => path.join(root, 'media/samples', name);
const PENGUINS = { source: { name: 'penguins.csv', path: sample('penguins.csv') } };
const openFile = (file: string) =>
  open({ model: referenceTo({ path: file, stamp: '' }), csv: PENGUINS.source.path });
const click = (name: string) => page.getByRole('button', { name, exact: true }).click();
const why = () => page.getByRole('complementary', { name: 'Why this answer?' });

it('opens an ensemble on what it learned, and leads from there to a tree', async () => {
  await openFile(sample('penguins-sex.joblib'));
  await textOf(page.getByRole('banner')).toContain('LGBMClassifier · 40 trees');
  await textOf(page.getByRole('article', { name: 'body_mass_g', exact: true })).toMatch(
    /% .*cuts, chiefly at \d/,
  );
  await page.getByRole('article', { name: /×/ }).first().waitFor();
  await expectAccessible();
  await click('Trees');
  await click('Tree 3');
  await nodes().first().hover();
  await textOf(card()).toMatch(/Samples 333 rows.*Impurity not kept by LightGBM Gain \d/);
  await expectAccessible();
  await click('Next tree');
  await expect.poll(() => page.getByRole('spinbutton').inputValue()).toBe('4');
  await click('‹ Overview');
  await countOf(page.getByRole('button', { name: /^Tree \d+$/ })).toBe(30);
});

it("gives attached data's counts, rows, histogram and score", async () => {
  await openFile(sample('penguins-sex.joblib'));
  await host.edit((api) => api.bindTo(PENGUINS, { target: 'sex' }));
  await host.edit((api) => api.attach(PENGUINS, 'penguins.csv'));
  await host.evaluate(PENGUINS.source.path);
  // As LightGBM scores it.
  await textOf(page.getByRole('banner')).toMatch(/^sex .*accuracy 97.3% on penguins.csv/);
  await click('Trees');
  await click('Tree 2');
  await nodes().nth(1).click();
  // Penguins of a known sex and up to 3712.5 g.
  await textOf(section('Rule')).toContain('113 rows');
  await textOf(section('Rows')).toContain('of 113');
  await page.getByRole('img', { name: /^Histogram by class/ }).waitFor();
});

it("ranks every column's best split on a single tree's attached rows", async () => {
  const { path: file, csv: text } = fixture('newest/tree.4.pkl');
  const csv = { source: { name: 'data.csv', text } };
  await open({ model: referenceTo({ path: file, stamp: '' }), text });
  await host.edit((api) => api.bindTo(csv, { target: 'churn' }));
  await host.edit((api) => api.attach(csv, 'data.csv'));
  await textOf(page.getByRole('banner')).toContain('32 rows');
  await nodes().first().click();
  await section('Splits on the attached rows')
    .getByRole('button', { name: /^ratio/ })
    .click();
  await section('ratio')
    .getByRole('img', { name: /^Histogram by class of ratio/ })
    .waitFor();
  await expectAccessible();
});

it('shows a single tree at once, and says what XGBoost and a refused file lack', async () => {
  await openFile(fixture('newest/tree-best-first.joblib').path);
  await nodes().first().hover();
  await textOf(card()).toMatch(/Samples 400 rows.*Entropy 1.585.*basic 133.33/);
  await countOf(page.getByRole('button', { name: /Size|Columns|Retrain/ })).toBe(0);

  await openFile(fixture('newest/xgboost-categories.booster.json').path);
  await click('Trees');
  await click('Tree 1');
  await nodes().first().hover();
  await textOf(card()).toContain('Samples not kept by XGBoost Cover 96 (100%)');
  expect(await page.locator('body').innerText()).not.toContain('NaN');

  await openFile(fixture('newest/refused-pca.zlib.joblib').path);
  await textOf(page.getByRole('alert')).toContain('step "pca" is a PCA');
});

it("explains a row of an ensemble's, and lights its way through an influential tree", async () => {
  await openFile(sample('penguins-sex.joblib'));
  await host.view.showWhy(await host.ask((api) => api.why(PENGUINS, [{ first: 2, last: 2 }])));
  await textOf(why()).toMatch(
    /^Line 2: male .*log-odds of male.*Average row .*body_mass_g = 3750 .*This row/,
  );
  await expectAccessible();
  await why().getByRole('button', { name: /^Tree/ }).first().click();
  await nodes('.is-lit').first().waitFor();
});

it('explains a row of our own tree', async () => {
  const text = 'x,y\n1,a\n2,a\n3,a\n4,b\n';
  await open({ text, options: PLAIN });
  await host.view.showWhy(
    await host.ask((api) => api.why({ source: { name: 'rows.csv', text } }, [{ first: 5, last: 5 }])),
  );
  await textOf(why()).toContain('Average row 25% x = 4 +75 pt This row 100%');
});
