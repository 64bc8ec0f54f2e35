import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { serializeModel } from '../../src/model/file';
import { train } from '../../src/tasks/train';
import { chain, fan, full, modelOf } from '../unit/view/trees';
import { accessibilityFaults } from './accessibility.mjs';
import { openVsCode, testData } from './harness.mjs';

const PLAIN = { prune: 'none', score: 'none' };
const TRAINED = {
  iris: ['textbook/iris-train.csv', { ...PLAIN, criterion: 'entropy', maxDepth: 3 }],
  held: ['textbook/iris-train.csv', { score: 'holdout', testFraction: 0.2 }],
  labels: ['edge/mermaid_labels.csv', { ...PLAIN, target: 'y' }],
  single: ['edge/constant_class.csv', { target: 'y' }],
  offset: ['edge/offset_target.csv', { ...PLAIN, target: 'y', task: 'regression' }],
};

let vscode;
beforeAll(async () => {
  const deep = chain(11_999);
  deep.nodes.findLast(({ split }) => split).split.threshold = 777.5;
  const files = {
    'huge.dtree.json': serializeModel(modelOf(full(16))),
    'deep.dtree.json': serializeModel(modelOf(deep)),
    'fan.dtree.json': serializeModel(modelOf(fan(10_000))),
    'newer.dtree.json': '{ "formatVersion": 99 }',
    'damaged.dtree.json': serializeModel(modelOf(full(1))).slice(0, -40),
  };
  for (const [name, [file, options]] of Object.entries(TRAINED)) {
    const text = readFileSync(testData(file), 'utf8');
    const { model } = await train({ name, text }, options, { dataPath: `${name}.csv`, threads: 1 });
    Object.assign(files, { [`${name}.csv`]: text, [`${name}.dtree.json`]: serializeModel(model) });
  }
  vscode = await openVsCode({ files });
});
afterEach(() => vscode.reset());
afterAll(() => vscode?.close());

const nodes = (kind = '') => vscode.view.locator(`g.node${kind}`);
const card = () => vscode.view.getByRole('tooltip');
const button = (name) => vscode.view.getByRole('button', { name, exact: true });
const press = (key) => vscode.page.keyboard.press(key);
const textOf = (locator) => expect.poll(async () => (await locator.innerText()).replace(/\s+/g, ' '));
const countOf = (locator) => expect.poll(() => locator.count());
const selected = () => expect.poll(() => nodes('.is-selected').getAttribute('aria-label'));

/** The middle of a node's top edge, which folding does not move although the box changes size. */
async function spotOf(node) {
  const { x, y, width } = await node.locator('.tree-card').boundingBox();
  return [Math.round(x + width / 2), Math.round(y)];
}

async function open(name) {
  await vscode.open(`${name}.dtree.json`);
  await nodes().first().waitFor();
}

async function find(query) {
  await button('Find in tree').click();
  await vscode.view.getByRole('search').getByRole('textbox').fill(query);
}

describe('the picture', () => {
  test("has the textbook's figures in its summary and hover cards", async () => {
    await open('iris');
    await textOf(vscode.view.locator('.view-summary')).toContain('105 rows · 5 leaves');
    await nodes().first().hover();
    await textOf(card()).toMatch(
      /petal_length ≤ 2\.45\? Samples 105 rows \(100%\) .*Entropy 1\.580 Gain 0\.8/,
    );
    await nodes('.tree-leaf').first().hover();
    await textOf(card()).toMatch(/Entropy 0\.000 Gain none .*100%.*Why it stopped: Pure/);
  });

  test('gives mean and spread for regression', async () => {
    await open('offset');
    await nodes().first().hover();
    await textOf(card()).toMatch(/Mean ± SD [\d,]+ ± 1 Variance 1\.000/);
  });

  test('shows awkward names literally', async () => {
    await open('labels');
    const titles = await nodes('.tree-leaf').locator('.tree-title').allTextContents();
    expect(titles.sort()).toEqual(['50% (net)', '`tick`', 'end', 'say "hi"']);
  });

  test('draws a single leaf, and says why', async () => {
    await open('single');
    await countOf(nodes()).toBe(1);
    await textOf(vscode.view.getByRole('region', { name: 'Warning' })).toMatch(/only one class/);
    await button('Hide this warning').click();
    await countOf(vscode.view.getByRole('region', { name: 'Warning' })).toBe(0);
  });

  test('shows held-out figures, and colours by them', async () => {
    await open('held');
    expect(await nodes().first().textContent()).toMatch(/84 rows.*21 held out.*% wrong/);
    await vscode.view.getByLabel('Colour by held-out error').check();
    await textOf(vscode.view.locator('.view-legend')).toContain('Held-out error 0%');
    await countOf(vscode.view.locator('.tree-plain')).toBe(0);
  });

  test.each([
    ['newer', 'saved by a newer version'],
    ['damaged', 'is damaged'],
  ])('explains a %s file', async (name, words) => {
    await vscode.open(`${name}.dtree.json`);
    await textOf(vscode.view.getByRole('alert')).toContain(words);
  });

  test.each(['dark', 'highContrast', 'highContrastLight', 'light'])(
    'is accessible in the %s theme',
    async (theme) => {
      await vscode.setTheme(theme);
      await open('held');
      await button('Size').click();
      await vscode.view.getByRole('slider', { disabled: false }).waitFor();
      await vscode.view.locator('.view-sizing').click();
      await find('petal');
      await nodes('.is-selected').hover();
      await card().waitFor();
      expect(await accessibilityFaults(vscode.view.locator('body'))).toEqual([]);
    },
  );
});

describe('moving around', () => {
  test('folding and unfolding leave the node where it is', async () => {
    await open('iris');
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
    await open('iris');
    await nodes().nth(3).click();
    await button('Prune here').waitFor();
    const node = nodes('.is-selected');
    const spot = await spotOf(node);
    await button('Prune here').click();
    await selected().toMatch(/^≤ 4\.75, predicts .*edited/);
    await expect.poll(() => spotOf(node)).toEqual(spot);
  });

  test('dragging pans without selecting, the buttons zoom, and Fit returns', async () => {
    await open('iris');
    const root = nodes().first();
    const [x, y] = await spotOf(root);
    const { width } = await root.boundingBox();
    await vscode.page.mouse.move(x, y + 10);
    await vscode.page.mouse.down();
    await vscode.page.mouse.move(x + 60, y + 50, { steps: 3 });
    await vscode.page.mouse.up();
    await expect.poll(() => spotOf(root)).toEqual([x + 60, y + 40]);
    await countOf(nodes('.is-selected')).toBe(0);
    await button('Zoom in').click();
    await expect.poll(async () => (await root.boundingBox()).width / width).toBeCloseTo(1.25, 1);
    await button('Fit').click();
    await expect.poll(() => spotOf(root)).toEqual([x, y]);
  });

  test('the keyboard reaches, folds and opens nodes', async () => {
    await open('iris');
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
    await textOf(vscode.view.getByRole('navigation')).toBe('All rows petal_length ≤ 2.45');
    await press('Enter');
    await vscode.view.getByRole('tabpanel', { name: 'Node' }).waitFor();
    await press('Escape');
    await countOf(vscode.view.getByRole('tabpanel')).toBe(0);
    await press('Control+f');
    await vscode.view.locator('[role="search"] input:focus').waitFor();
  });

  test('the place survives hiding the tab and reloading the window', async () => {
    await open('iris');
    await nodes().nth(2).click();
    await press('Space');
    await countOf(nodes()).toBe(3);
    await press('+');
    const place = async () => [await nodes().count(), await spotOf(nodes('.is-selected'))];
    await vscode.view.getByRole('tabpanel').waitFor();
    const before = await place();
    await vscode.open('iris.csv');
    await open('iris');
    await expect.poll(place).toEqual(before);
    await vscode.reload();
    await expect.poll(place).toEqual(before);
  });

  test('the slider previews, cancels, and keeps a size as one undoable edit', async () => {
    await open('iris');
    const slider = vscode.view.getByRole('slider', { disabled: false });
    const shrink = async () => {
      await button('Size').click();
      await slider.press('ArrowLeft');
      await slider.press('ArrowLeft');
      await countOf(nodes('.tree-leaf')).toBe(3);
    };
    const unsaved = vscode.page.locator('.tab.dirty');
    await shrink();
    await press('Escape');
    await countOf(nodes('.tree-leaf')).toBe(5);
    await countOf(unsaved).toBe(0);
    await shrink();
    await press('Enter');
    await countOf(unsaved).toBe(1);
    await expect.poll(() => nodes().allTextContents()).toContainEqual(expect.stringContaining('edited'));
    await vscode.command('Undo');
    await countOf(nodes('.tree-leaf')).toBe(5);
  });

  test('the slider keeps a size that was chosen before it had been grown', async () => {
    await open('iris');
    await button('Size').click();
    await vscode.view.getByRole('slider').press('End');
    await press('Enter');
    await countOf(vscode.page.locator('.tab.dirty')).toBe(1);
    await countOf(vscode.view.getByRole('slider', { disabled: false })).toBe(1);
    await press('Escape');
    const { model } = await train(
      { path: vscode.path('iris.csv'), name: 'iris' },
      { ...PLAIN, criterion: 'entropy' },
      { dataPath: '', threads: 1 },
    );
    const leaves = model.nodes.filter(({ split }) => !split).length;
    await textOf(vscode.view.locator('.view-summary')).toContain(`${leaves} leaves`);
  });

  test('the slider says when the training file is gone', async () => {
    await open('fan');
    await button('Size').click();
    await textOf(vscode.view.getByRole('alert')).toContain('cannot be found');
    expect(await vscode.view.getByRole('slider').count()).toBe(0);
  });
});

describe('large trees', () => {
  test('131,071 nodes open folded, and search looks inside', async () => {
    await open('huge');
    expect(await nodes().count()).toBeLessThan(64);
    await find('yes');
    await textOf(vscode.view.getByRole('search')).toContain('1 of 32,768');
    await selected().toContain('predicts yes');
    await nodes('.is-selected').hover();
    await textOf(card()).toContain('1 row');
  });

  test('the bottom of 11,999 levels can be reached, and climbed from', async () => {
    await open('deep');
    await find('777.5');
    await vscode.view.getByText('11,994 levels above').waitFor();
    await button('Fit').click();
    await nodes('.tree-above').click();
    await vscode.view.getByText('11,990 levels above').waitFor();
    await button('All rows').click();
    await selected().toContain('12,000 rows');
  });

  test('10,000 branches come a few at a time', async () => {
    await open('fan');
    await find('shop 7777');
    await selected().toMatch(/^shop 7777,/);
    await button('Fit').click();
    const before = await nodes().count();
    await nodes('.tree-more').click();
    await countOf(nodes()).toBe(before + 12);
  });
});

test('a PNG export is the SVG at twice the size', async () => {
  await open('iris');
  for (const format of ['SVG', 'PNG']) {
    await vscode.command('Decision Tree: Export tree...');
    await vscode.pick(format);
    if (format === 'SVG') await vscode.pick('Save to a file...');
    const file = `picture.${format.toLowerCase()}`;
    await vscode.saveAs(`Save as ${format}`, file);
    await vscode.notification(file).waitFor();
  }
  const [, width, height] = /width="(\d+)" height="(\d+)"/.exec(
    readFileSync(vscode.path('picture.svg'), 'utf8'),
  );
  const png = readFileSync(vscode.path('picture.png'));
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([2 * width, 2 * height]);
});
