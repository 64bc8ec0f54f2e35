// What the user is looking for stays in sight, and can be read.
import { describe, expect, test } from 'vitest';
import { serializeModel } from '../../src/model/file/write';
import { full, modelOf } from '../unit/view/trees';
import { inspect, rival, tree } from './panels';
import {
  card,
  countOf,
  host,
  nodes,
  open,
  page,
  panel,
  PLAIN,
  press,
  section,
  testData,
  textOf,
} from './user';

const penguins = { csv: 'media/samples/penguins.csv', options: { target: 'species' } };
const CUTS = ['Ideal', 'Premium', 'Good', 'Decent', 'Poor', 'Fair'];
const rows = Array.from(
  { length: 1200 },
  (_, at) => `${at % 100},${CUTS[at % 6]},${(at % 100) + (at % 6 ? 0 : 9)}`,
);
const gems = { text: `size,cut,price\n${rows.join('\n')}`, options: PLAIN };

const button = (name) => page.getByRole('button', { name, exact: true });
const rectsOf = (locator) =>
  locator.evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
const isWithin = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
const touches = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Waits until all of these are on the canvas, and there are some. */
async function expectInSight(locator) {
  const hidden = async () => {
    const [[canvas], rects] = await Promise.all([rectsOf(page.locator('.tree-canvas')), rectsOf(locator)]);
    return rects.length === 0 ? 'none is drawn' : rects.filter((rect) => !isWithin(rect, canvas)).length;
  };
  await expect.poll(hidden).toBe(0);
}

const heightOf = (locator) => expect.poll(async () => (await locator.boundingBox()).height);

describe('the camera', () => {
  test('a match is large enough to read, shows what was sought, and stays through zooming', async () => {
    await open(gems);
    await button('Unfold all').click();
    await button('Fit').click();
    await heightOf(nodes().first()).toBeLessThan(15);
    await press('Control+f');
    await page.getByRole('search').getByRole('textbox').fill('fair');
    await heightOf(nodes('.is-selected')).toBeGreaterThan(40);
    expect(await nodes('.is-selected').getAttribute('aria-label')).toMatch(/^Fair, /);
    await countOf(page.locator('.tree-branch.is-on-path .tree-match')).toBe(1);
    await expectInSight(page.locator('.tree-branch.is-on-path .tree-match'));
    await press('Escape');
    await press('0');
    for (let step = 0; step < 12; step++) await press('+');
    await expectInSight(nodes('.is-selected'));
  });

  test('zooming into a fitted tree ends on boxes, and the keys zoom to a speck', async () => {
    await open(gems);
    await button('Unfold all').click();
    await button('Fit').click();
    for (let step = 0; step < 16; step++) await button('Zoom in').click();
    await heightOf(nodes().first()).toBeGreaterThan(40);
    const [canvas] = await rectsOf(page.locator('.tree-canvas'));
    expect((await rectsOf(nodes())).some((rect) => isWithin(rect, canvas))).toBe(true);
    await button('Fit').click();
    await nodes().first().focus();
    await press('ArrowDown');
    await heightOf(nodes('.is-selected')).toBeGreaterThan(40);
  });

  test('debugging training ends, and stops, on the whole tree', async () => {
    await open({ model: serializeModel(modelOf(full(2))) });
    const show = (depth, current?) =>
      host.view.showTraining({
        modelText: serializeModel(modelOf(full(depth))),
        current,
        faded: [],
        caption: '',
      });
    for (const end of [() => show(2), () => host.view.showTraining(null)]) {
      for (const side of [0, 1]) await show(9, Array(9).fill(side));
      await expectInSight(nodes('.is-current'));
      await end();
      await countOf(nodes()).toBe(7);
      await expectInSight(nodes());
    }
  });

  test('a tree that shrinks away from the camera is found again', async () => {
    await open({ model: serializeModel(modelOf(full(7))) });
    await button('Unfold all').click();
    await host.view.highlight([Array(7).fill(1)]);
    await expectInSight(nodes('.is-current'));
    await host.view.highlight([]);
    await host.view.showModel(serializeModel(modelOf(full(1))));
    await countOf(nodes()).toBe(3);
    await expectInSight(nodes().first());
  });

  test.each([1050, 700])('a tree stays whole when the panel opens, in an editor %d wide', async (width) => {
    await open({ ...tree('shallow'), size: { width, height: 700 } });
    const before = await rectsOf(nodes());
    await nodes().nth(2).click();
    await panel().waitFor();
    await expectInSight(nodes());
    await button('Close panel').click();
    await expect.poll(() => rectsOf(nodes())).toEqual(before);
  });
});

test("the card leaves a node's parent, siblings and children in sight", async () => {
  await open(penguins);
  const levels = await nodes().evaluateAll((all) => all.map((node) => Number(node.ariaLevel)));
  const parents = levels.map((level, at) => levels.slice(0, at).lastIndexOf(level - 1));
  const rects = await rectsOf(page.locator('.tree-card'));
  for (const node of levels.keys()) {
    await nodes().nth(node).hover();
    await nodes().nth(node).and(page.locator('[aria-describedby]')).waitFor();
    const [shown] = await rectsOf(card());
    const family = rects.filter(
      (_, other) => [parents[node], node].includes(parents[other]) || other === parents[node],
    );
    expect(family.filter((rect) => touches(rect, shown))).toEqual([]);
  }
});

test("the view names C4.5, and its card has the textbook's gain ratio", async () => {
  await open(tree('c45'));
  await textOf(page.locator('.view-summary')).toContain('C4.5 · 7 rows');
  await nodes().first().hover();
  await textOf(card()).toContain('Gain 0.592 Gain ratio 0.380');
});

test('the cut box is in sight without scrolling, and follows the picked column', async () => {
  await open({ csv: testData('textbook/iris-train.csv'), size: { width: 1000, height: 520 } });
  await nodes().first().click();
  const form = page.getByRole('form', { name: 'Split' });
  await rival('sepal_length').waitFor();
  const [[box], [side]] = await Promise.all([rectsOf(form), rectsOf(panel())]);
  expect(isWithin(box, side)).toBe(true);
  await rival('sepal_length').click();
  await textOf(form).toBe('sepal_length Cut at Split on this column');
});

test("a node's rows lead with the target and the rule's columns", async () => {
  await inspect('heart', 1);
  await button('Rows').click();
  await textOf(section('Rows').getByRole('row').first()).toBe('Line HeartDisease Angina Age Predicted Sex');
});

test('classes that are numbers are never set bare beside counts', async () => {
  await open({ text: 'x,Sold\n1,0\n1,0\n1,1\n2,1\n2,1\n', options: { ...PLAIN, task: 'classification' } });
  await nodes().first().click();
  await textOf(section('Rule')).toContain('Sold = 0 (2 rows) Sold = 1 (3 rows)');
  await page.getByRole('tab', { name: 'Evaluation' }).click();
  await textOf(section('Worst leaves')).toContain('Predicts Sold = 0, with 1 of 3 rows wrong');
});

describe('keys', () => {
  test('the arrows work on a tree that has just opened', async () => {
    await open(tree('heart'));
    await press('ArrowDown');
    await textOf(card()).toContain('7 rows');
    await press('ArrowDown');
    await textOf(card()).toContain('where Angina is Yes');
  });

  test.each([
    ['Caps Lock', 'F', 'KeyF', 1],
    ['Russian', 'а', 'KeyF', 1],
    ['Dvorak', 'f', 'KeyY', 1],
    ["Dvorak's U", 'u', 'KeyF', 0],
  ])('Ctrl+F with %s', async (_, key, code, boxes) => {
    await open(tree('heart'));
    await page.locator('body').dispatchEvent('keydown', { key, code, ctrlKey: true });
    expect(await page.getByRole('search').count()).toBe(boxes);
  });
});
