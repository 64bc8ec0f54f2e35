// What the view's tests share.
import path from 'node:path';
import { expect } from 'vitest';
import { root } from '../../scripts/shell.mjs';
import { accessibilityFaults } from './accessibility.mjs';
import { openView } from './harness.mjs';

/** The view that was opened last, its Playwright page and its host. */
export let view, page, host;

export const PLAIN = { prune: 'none', score: 'none' };
export const testData = (name) => path.join(root, 'test/data', name);

/** Takes what `openView` takes. */
export async function open(tree) {
  view = await openView(tree);
  ({ page, host } = view);
}

export const nodes = (kind = '') => page.locator(`g.node${kind}`);
export const card = () => page.getByRole('tooltip');
export const panel = () => page.getByRole('tabpanel');
export const section = (name) => panel().getByRole('region', { name, exact: true });
export const press = (key) => page.keyboard.press(key);
export const textOf = (locator) => expect.poll(async () => (await locator.innerText()).replace(/\s+/g, ' '));
export const countOf = (locator) => expect.poll(() => locator.count());

export async function openPanel(tree, tab) {
  await open(tree);
  await page.getByRole('button', { name: tab, exact: true }).click();
}

export async function expectAccessible() {
  await page.locator('[role="tabpanel"] [aria-busy="true"]').first().waitFor({ state: 'detached' });
  expect(await accessibilityFaults(page.locator('body'))).toEqual([]);
}
