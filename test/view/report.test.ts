import { afterAll, beforeAll, expect, test } from 'vitest';
import { exportTree } from '../../src/tasks/export';
import { train } from '../../src/tasks/train';
import { fan, modelOf } from '../unit/view/trees';
import { launchBrowser } from '../../scripts/browser.mjs';
import { root } from '../../scripts/shell.mjs';
import { accessibilityFaults } from './accessibility.mjs';
import { testData } from './user';

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser?.close());

async function openReport(model) {
  const page = await browser.newPage({ offline: true });
  const troubles = [];
  page.on('request', (request) => troubles.push(request.url()));
  page.on('pageerror', (error) => troubles.push(error.message));
  await page.setContent((await exportTree(model, { format: 'html' }, root)).text);
  await page.locator('g.node').first().waitFor();
  return { page, troubles };
}

test('the report shows the tree, its cards, score, importance and rules, offline and on paper', async () => {
  const source = { name: 'iris.csv', path: testData('textbook/iris-train.csv') };
  const options = { criterion: 'entropy', maxDepth: 3, prune: 'none' };
  const { model } = await train(source, options, { dataPath: 'iris.csv', threads: 1 });
  const { page, troubles } = await openReport(model);
  await page.locator('g.node').first().hover();
  expect(await page.getByRole('tooltip').innerText()).toMatch(/105 rows[^]*1\.580/);
  expect(await page.locator('main').innerText()).toMatch(
    /accuracy[^]*top segment[^]*Segments[^]*petal_length ≤ 2\.45[^]*Gains[^]*Importance[^]*Method/,
  );
  expect(await page.locator('.p-segments tbody').count()).toBe(5);
  expect(await accessibilityFaults(page.locator('body'))).toEqual([]);

  await page.getByRole('button', { name: 'Zoom in' }).click({ clickCount: 3 });
  await page.emulateMedia({ media: 'print', reducedMotion: 'reduce' });
  await page.setViewportSize({ width: 400, height: 900 });
  const { x, width } = await page.getByRole('tree').boundingBox();
  expect([x >= 0, x + width <= 400]).toEqual([true, true]);
  expect(troubles).toEqual([]);
});

test('markup in names stays text in the report and the SVG', async () => {
  const classes = ['</script><img src=x>', '<!-- & \u0001'];
  const model = modelOf(fan(3), { names: ['x', '</title><b>'], classes });
  const { page, troubles } = await openReport(model);
  expect((await page.locator('.tree-title').allTextContents()).join(' ')).toBe(
    '</title><b> S1 → <!-- & S2 → </script><img src=x> S3 → <!-- &',
  );
  const { text } = await exportTree(model, { format: 'svg' }, root);
  const parsed = await page.evaluate((svg) => {
    const picture = new DOMParser().parseFromString(svg, 'image/svg+xml');
    return {
      faults: picture.querySelectorAll('parsererror').length,
      text: picture.documentElement.textContent,
    };
  }, text);
  expect(parsed).toEqual({ faults: 0, text: expect.stringContaining(classes[0]) });
  expect(troubles).toEqual([]);
});
