import { afterAll, expect, test } from 'vitest';
import { closeBrowser, openView } from './harness.mjs';

afterAll(closeBrowser);

test('the size slider offers a better tree, and changes nothing until it is taken', async () => {
  const { page, host } = await openView({
    csv: 'media/samples/stairs.csv',
    options: { maxLeaves: 4, prune: 'none' },
  });
  const nodes = page.locator('g.node');
  const search = async () => {
    await page.getByRole('button', { name: 'Find a better tree of this size' }).click();
    await page.getByText(/4 leaves, accuracy 100% on unseen rows, against [\d.]+%: better\./).waitFor();
    await nodes.first().filter({ hasText: '_switch' }).waitFor();
  };
  await page.getByRole('button', { name: /size/i }).first().click();
  await search();
  await page.getByRole('button', { name: 'Keep mine' }).click();
  await nodes.first().filter({ hasText: 'daylight_lux' }).waitFor();
  expect(host.history).toHaveLength(1);

  await search();
  await page.keyboard.press('Enter');
  await expect.poll(() => host.text).toContain('"algorithm":"lookahead"');
  await page.getByRole('button', { name: 'Find a better tree of this size' }).click();
  await page.getByText('Lookahead finds this same tree.').waitFor();
});
