import { describe, expect, test } from 'vitest';
import { serializeModel } from '../../src/model/file/write';
import { chain, fan, full, modelOf } from '../unit/view/trees';
import {
  card,
  countOf,
  expectAccessible,
  host,
  nodes,
  open,
  page,
  PLAIN,
  press,
  testData,
  textOf,
} from './user';

const iris = {
  csv: testData('textbook/iris-train.csv'),
  options: { ...PLAIN, criterion: 'entropy', maxDepth: 3 },
};
const held = { csv: iris.csv, options: { score: 'holdout', testFraction: 0.2 } };
const labels = { csv: testData('edge/mermaid_labels.csv'), options: { ...PLAIN, target: 'y' } };
const single = { csv: testData('edge/constant_class.csv'), options: { target: 'y' } };
const offset = {
  csv: testData('edge/offset_target.csv'),
  options: { ...PLAIN, target: 'y', task: 'regression' },
};
const saved = (tree) => ({ model: serializeModel(modelOf(tree)) });

const button = (name) => page.getByRole('button', { name, exact: true });
const selected = () => expect.poll(() => nodes('.is-selected').getAttribute('aria-label'));

/** The middle of a node's top edge, which folding does not move although the box changes size. */
async function spotOf(node) {
  const { x, y, width } = await node.locator('.tree-card').boundingBox();
  return [Math.round(x + width / 2), Math.round(y)];
}

async function find(query) {
  await button('Find in tree').click();
  await page.getByRole('search').getByRole('textbox').fill(query);
}

describe('the picture', () => {
  test("has the textbook's figures in its summary and hover cards", async () => {
    await open(iris);
    await textOf(page.locator('.view-summary')).toContain('105 rows · 5 leaves');
    await nodes().first().hover();
    await textOf(card()).toMatch(
      /petal_length ≤ 2\.45\? Samples 105 rows \(100%\) .*Entropy 1\.580 Gain 0\.8/,
    );
    await nodes('.tree-leaf').first().hover();
    await textOf(card()).toMatch(/Entropy 0\.000 Gain none .*100%.*Why it stopped: Pure/);
  });

  test('gives mean and spread for regression', async () => {
    await open(offset);
    await nodes().first().hover();
    await textOf(card()).toMatch(/Mean ± SD [\d,]+ ± 1 Variance 1\.000/);
  });

  test('shows awkward names literally', async () => {
    await open(labels);
    const titles = await nodes('.tree-leaf').locator('.tree-title').allTextContents();
    expect(titles.sort()).toEqual(['50% (net)', '`tick`', 'end', 'say "hi"']);
  });

  test('draws a single leaf, and says why', async () => {
    await open(single);
    await countOf(nodes()).toBe(1);
    await textOf(page.getByRole('region', { name: 'Warning' })).toMatch(/only one class/);
    await button('Hide this warning').click();
    await countOf(page.getByRole('region', { name: 'Warning' })).toBe(0);
  });

  test('shows held-out figures, and colours by them', async () => {
    await open(held);
    expect(await nodes().first().textContent()).toMatch(/84 rows.*21 held out.*% wrong/);
    await page.getByLabel('Colour by held-out error').check();
    await textOf(page.locator('.view-legend')).toContain('Held-out error 0%');
    await countOf(page.locator('.tree-plain')).toBe(0);
  });

  test.each([
    ['newer', '{ "formatVersion": 99 }', 'saved by a newer version'],
    ['damaged', saved(full(1)).model.slice(0, -40), 'is damaged'],
  ])('explains a %s file', async (_, model, words) => {
    await open({ model });
    await textOf(page.getByRole('alert')).toContain(words);
  });

  test.each(['dark', 'highContrast', 'highContrastLight', 'light'])(
    'is accessible in the %s theme',
    async (theme) => {
      await open({ ...held, theme });
      await button('Size').click();
      await page.getByRole('slider', { disabled: false }).waitFor();
      await page.locator('.view-sizing').click();
      await find('petal');
      await nodes('.is-selected').hover();
      await card().waitFor();
      await expectAccessible();
    },
  );
});

describe('moving around', () => {
  test('folding and unfolding leave the node where it is', async () => {
    await open(iris);
    const node = nodes().nth(2);
    const spot = await spotOf(node);
    await node.hover();
    await node.locator('.tree-toggle').click();
    await countOf(nodes()).toBe(3);
    expect(await node.textContent()).toContain('+ 4 leaves');
    expect(await spotOf(node)).toEqual(spot);
    await node.locator('.tree-toggle').click();
    await countOf(nodes()).toBe(5);
    expect(await spotOf(node)).toEqual(spot);
  });

  test('pruning leaves the selected node where it is, and marks it', async () => {
    await open(iris);
    await nodes().nth(3).click();
    await button('Prune here').waitFor();
    const node = nodes('.is-selected');
    const spot = await spotOf(node);
    await button('Prune here').click();
    await selected().toMatch(/^≤ 4\.75, predicts .*edited/);
    await expect.poll(() => spotOf(node)).toEqual(spot);
  });

  test('dragging pans without selecting, the buttons zoom, and Fit returns', async () => {
    await open(iris);
    const root = nodes().first();
    const [x, y] = await spotOf(root);
    const { width } = await root.boundingBox();
    await page.mouse.move(x, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + 60, y + 50, { steps: 3 });
    await page.mouse.up();
    await expect.poll(() => spotOf(root)).toEqual([x + 60, y + 40]);
    await countOf(nodes('.is-selected')).toBe(0);
    await button('Zoom in').click();
    await expect.poll(async () => (await root.boundingBox()).width / width).toBeCloseTo(1.25, 1);
    await button('Fit').click();
    await expect.poll(() => spotOf(root)).toEqual([x, y]);
  });

  test('the keyboard reaches, folds and opens nodes', async () => {
    await open(iris);
    await button('Find in tree').focus();
    await press('Tab');
    await textOf(card()).toContain('105 rows');
    await press('ArrowDown');
    await selected().toMatch(/^> 2\.45/);
    await textOf(card()).toContain('where petal_length > 2.45');
    await press('Space');
    await countOf(nodes()).toBe(3);
    await press('ArrowLeft');
    await selected().toMatch(/^≤ 2\.45, predicts/);
    await textOf(page.getByRole('navigation')).toBe('All rows petal_length ≤ 2.45');
    await press('Enter');
    await page.getByRole('tabpanel', { name: 'Node' }).waitFor();
    await press('Escape');
    await countOf(page.getByRole('tabpanel')).toBe(0);
    await press('Control+f');
    await page.locator('[role="search"] input:focus').waitFor();
  });

  test('the slider previews, cancels, and keeps a size as one undoable edit', async () => {
    await open(iris);
    const slider = page.getByRole('slider', { disabled: false });
    const shrink = async () => {
      await button('Size').click();
      await slider.press('ArrowLeft');
      await slider.press('ArrowLeft');
      await countOf(nodes('.tree-leaf')).toBe(3);
    };
    await shrink();
    await press('Escape');
    await countOf(nodes('.tree-leaf')).toBe(5);
    expect(host.history).toHaveLength(1);
    await shrink();
    await press('Enter');
    await expect.poll(() => host.history).toHaveLength(2);
    await expect.poll(() => nodes().allTextContents()).toContainEqual(expect.stringContaining('edited'));
    await host.undo();
    await countOf(nodes('.tree-leaf')).toBe(5);
  });

  test('the slider keeps a size that was chosen before it had been grown', async () => {
    await open(iris);
    await button('Size').click();
    await page.getByRole('slider').press('End');
    await press('Enter');
    await expect.poll(() => host.history).toHaveLength(2);
    await countOf(page.getByRole('slider', { disabled: false })).toBe(1);
    await press('Escape');
    const summary = page.locator('.view-summary');
    await open({ csv: iris.csv, options: { ...PLAIN, criterion: 'entropy' } });
    const [leaves] = /\d+ leaves/.exec(await page.locator('.view-summary').innerText());
    await textOf(summary).toContain(leaves);
  });
});

describe('large trees', () => {
  test('131,071 nodes open folded, and search looks inside', async () => {
    await open(saved(full(16)));
    expect(await nodes().count()).toBeLessThan(64);
    await find('yes');
    await textOf(page.getByRole('search')).toContain('1 of 32,768');
    await selected().toContain('→ yes');
    await nodes('.is-selected').hover();
    await textOf(card()).toContain('1 row');
  });

  test('the bottom of 11,999 levels can be reached, and climbed from', async () => {
    const deep = chain(11_999);
    deep.threshold[deep.column.lastIndexOf(0)] = 777.5;
    await open(saved(deep));
    await find('777.5');
    await page.getByText('11,995 levels above').waitFor();
    await button('Fit').click();
    await nodes('.tree-above').click();
    await page.getByText('11,991 levels above').waitFor();
    await button('All rows').click();
    await selected().toContain('12,000 rows');
  });

  test('10,000 branches come a few at a time', async () => {
    await open(saved(fan(10_000)));
    await find('shop 7777');
    await selected().toMatch(/^shop 7777,/);
    await button('Fit').click();
    const before = await nodes().count();
    await nodes('.tree-more').click();
    await countOf(nodes()).toBe(before + 12);
  });
});
