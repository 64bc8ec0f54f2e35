import { expect, onTestFinished, test } from 'vitest';
import { openVsCode } from './harness.mjs';

test("Go to File finds files, and the extension's page has its picture and no dead link", async () => {
  const vscode = await openVsCode({ files: { 'deep/down.txt': '' } });
  onTestFinished(() => vscode.close());
  await vscode.command('Go to File...');
  await vscode.until(vscode.item('down.txt'), () => vscode.input.fill('down'));
  await vscode.input.press('Escape');

  await vscode.command('View: Show Extensions');
  await vscode.page.locator('.extension-list-item', { hasText: 'Decision Tree Debugger' }).first().click();
  const page = vscode.view;
  const picture = page.getByRole('img').first();
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(1000);
  const dead = await page
    .locator('body')
    .evaluate((body) =>
      [...body.querySelectorAll('a:not([id])')]
        .map((link) => link.getAttribute('href') ?? link.textContent)
        .filter((href) => !/^(https?:|#$)/.test(href) && !body.ownerDocument.getElementById(href.slice(1))),
    );
  expect(dead).toEqual([]);
  expect(await page.locator('body').innerText()).not.toContain('From a clone');
  await page.getByRole('link', { name: 'The view', exact: true }).first().click();
  const heading = page.getByRole('heading', { name: 'The tree view' });
  await expect.poll(() => heading.evaluate((it) => it.getBoundingClientRect().top)).toBeLessThan(100);
  await vscode.screenshot('page');
});
