import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { serializeModel } from '../../src/model/file/write';
import { train } from '../../src/tasks/train';
import { openVsCode, testData } from './harness.mjs';

let vscode;

async function modelText(name, options) {
  const { model } = await train({ name, path: testData(`textbook/${name}`) }, options, {
    dataPath: name,
    threads: 1,
  });
  return serializeModel(model);
}

beforeAll(async () => {
  const header = readFileSync(testData('textbook/iris-train.csv'), 'utf8').split('\n')[0];
  vscode = await openVsCode({
    copy: ['running.csv', 'iris-train.csv'].map((name) => testData(`textbook/${name}`)),
    files: {
      'running.dtree.json': await modelText('running.csv', { algorithm: 'id3' }),
      'iris.dtree.json': await modelText('iris-train.csv', {
        criterion: 'entropy',
        maxDepth: 3,
        ccpAlpha: 0.1,
        prune: 'cost-complexity',
      }),
      'new.csv': `${header}\n6,3,4.2,1.3,versicolor\n5,3,1.4,0.2,setosa\n7,3,6,2.2,setosa\n`,
    },
  });
});
afterEach(async () => {
  if (await toolbar().isVisible()) await press('Stop');
  await ended();
  await vscode.reset();
  await vscode.command('Explorer: Focus on Folders View');
});
afterAll(() => vscode?.close());

const text = (locator) =>
  expect.poll(async () => (await locator.allInnerTexts()).join(' ').replace(/\s+/g, ' '));
const variables = () => text(vscode.page.locator('.debug-variables .monaco-list-row'));
const stack = () => text(vscode.page.locator('.debug-call-stack .stack-frame'));
const caption = () => text(vscode.view.getByLabel('Training step'));
const drawn = () => expect.poll(() => vscode.view.locator('g.node').count());
const toolbar = () => vscode.page.locator('.debug-toolbar');
const outline = () => vscode.page.locator('.tabs-container .tab', { hasText: '.dtree-outline' });
const press = (name) => toolbar().getByRole('button', { name }).click();

async function screenshots(name) {
  for (const theme of ['dark', 'light']) {
    await vscode.setTheme(theme);
    await vscode.screenshot(`${name}-${theme}`);
  }
}

async function debugTraining(name) {
  await vscode.open(name);
  await vscode.view.locator('g.node').first().waitFor();
  await vscode.command('Decision Tree: Debug training');
  await caption().toContain('Growing, node 1 of');
}

async function ended() {
  await toolbar().waitFor({ state: 'hidden' });
  await outline().waitFor({ state: 'detached' });
}

it('grows a tree a node at a time, with the candidates, and goes back', async () => {
  await debugTraining('running.dtree.json');
  await variables().toMatch(/Weather.*gain 0\.592.*Temperature.*gain 0\.522.*Wind.*gain 0\.306/);
  await drawn().toBe(1);
  await vscode.page.keyboard.press('F11');
  await stack().toMatch(/Weather is Sunny \(3 rows\).*root \(7 rows\)/);
  await drawn().toBe(4);
  await screenshots('debug-growing');
  await press('Step Back');
  await drawn().toBe(1);
  await press('Continue');
  await caption().toContain('Finished');
  await press('Stop');
  await ended();
  await vscode.view.getByLabel('Training step').waitFor({ state: 'detached' });
});

it('keeps the outline for a run that replaces another', async () => {
  await debugTraining('running.dtree.json');
  await press('Step Into');
  await caption().toContain('Growing, node 2 of');
  await vscode.command('Decision Tree: Debug training');
  await caption().toContain('Growing, node 1 of');
  await variables().toMatch(/Weather.*gain 0\.592/);
  expect(await outline().count()).toBe(1);
});

it('stops at a breakpoint in the outline, then fades what pruning removes', async () => {
  await debugTraining('iris.dtree.json');
  await vscode.page
    .locator('.view-line', { hasText: /else\sif\spetal_\w+\s>/ })
    .first()
    .click();
  await vscode.page.keyboard.press('F9');
  await vscode.page.locator('.glyph-margin-widgets .codicon-debug-breakpoint').waitFor();
  await press('Continue');
  await caption().toContain('Growing, node 3 of');
  await vscode.command('Remove All Breakpoints');
  await press('Step Over');
  await caption().toContain('Pruning, decision 1 of');
  await variables().toMatch(/Decision.*Prune to a leaf/);
  await vscode.view.locator('g.node.is-faded').first().waitFor();
  await screenshots('debug-pruning');
  await vscode
    .tab('iris.dtree.json')
    .getByRole('button', { name: /^Close/ })
    .click();
  await ended();
});

it('steps a row, follows a changed value, and continues to a wrong prediction', async () => {
  await vscode.open('iris.dtree.json');
  await vscode.view.locator('g.node').first().waitFor();
  await vscode.selectLines('new.csv', 2, 4);
  await vscode.command('Decision Tree: Step through selected rows');
  await variables().toMatch(/Test.*petal_\w+ ≤.*From the cut.*above/);
  await press('Step Out');
  await variables().toMatch(/Prediction.*versicolor.*Smallest change.*makes it virginica/);
  await text(vscode.page.locator('.repl')).toMatch(/Smallest change: petal.* makes it virginica/);
  await vscode.view.locator('g.node.is-current', { hasText: 'versicolor' }).waitFor();

  const row = (name) => vscode.page.locator('.debug-variables .monaco-list-row', { hasText: name }).first();
  async function setLength(value) {
    await vscode.until(
      row(/^petal_length/),
      async () => (await row(/^petal_length/).isVisible()) || row(/^Row$/).click(),
    );
    await row(/^petal_length/)
      .locator('.value')
      .dblclick();
    await vscode.page.locator('.debug-variables input').fill(value);
    await vscode.page.keyboard.press('Enter');
  }
  await setLength('6');
  await stack().toMatch(/^→ virginica/);
  await vscode.view.locator('g.node.is-current', { hasText: 'virginica' }).waitFor();
  await screenshots('debug-prediction');

  await press('Continue');
  await text(vscode.page.locator('.exception-widget')).toContain(
    'Predicted virginica, but the row says setosa.',
  );
  await variables().toMatch(/Actual.*setosa \(differs\)/);
  await vscode.screenshot('debug-exception');
  const [banner, place] = ['.exception-widget', '.call-stack-state-message'].map((name) =>
    vscode.page.locator(name),
  );
  await press('Restart');
  await banner.waitFor({ state: 'detached' });
  await text(place).toMatch(/Line 2 \(1 of 3\)/i);
  await variables().toMatch(/Test.*petal_length.*4\.2/);
  await press('Continue');
  await banner.waitFor();
  await variables().toMatch(/Actual.*setosa \(differs\)/);
  await setLength('1');
  await stack().toMatch(/^→ setosa/);
  await banner.waitFor({ state: 'detached' });
  await press('Continue');
  await ended();
});
