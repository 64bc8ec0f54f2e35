// Closes each test's views, and fails a test whose page threw.
import { afterAll, afterEach, expect } from 'vitest';
import { closeBrowser, closeViews } from './harness.mjs';
import { view } from './user';

afterEach(async ({ task }) => {
  if (task.result?.state === 'fail') await view?.screenshot(task.name.replace(/\W+/g, '-')).catch(() => {});
  expect(await closeViews()).toEqual([]);
});
afterAll(closeBrowser);
