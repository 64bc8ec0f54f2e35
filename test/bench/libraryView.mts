// npx tsx test/bench/libraryView.mts, after libraries.mts has fitted the forest and a build. Wall-clock seconds.
import { join } from 'node:path';
import { referenceTo } from '../../src/present/libraries/source';
import { closeBrowser, openView } from '../view/harness.mjs';
import { WORK_FOLDER } from './data.mjs';

async function timed<Result>(job: string, run: () => Promise<Result>): Promise<Result> {
  const start = performance.now();
  const result = await run();
  console.log(`${job}: ${((performance.now() - start) / 1000).toFixed(2)} s`);
  return result;
}

// The first view starts the browser, which an editor has running already.
await (await openView({ text: 'x,y\n1,a\n2,b\n' })).close();
const model = referenceTo({ path: join(WORK_FOLDER, 'scikit-learn.joblib'), stamp: '' });
const { page } = await timed("The forest's overview, from its file to its curves", () => openView({ model }));
await timed('Then its pairs', () => page.getByRole('article', { name: /×/ }).first().waitFor());
await page.getByRole('button', { name: 'Trees' }).click();
await page.getByRole('button', { name: 'Tree 1', exact: true }).click();
await timed('One of its trees', () => page.locator('g.node').first().waitFor());
await closeBrowser();
