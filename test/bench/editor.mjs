import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { run } from '../../scripts/shell.mjs';
import { launch } from '../e2e/harness.mjs';
import { generatedCsv, WORK_FOLDER } from './data.mjs';
import { dtree } from './tools.mjs';

const PAUSE_LOG = join(WORK_FOLDER, 'pauses.log');
const MEMORY_LOG = join(WORK_FOLDER, 'memory.log');
const EXPORTS = [
  'Rules',
  'Python',
  'TypeScript',
  'SQL',
  'Mermaid',
  'Graphviz DOT',
  'SVG',
  'PNG',
  'HTML report',
];

/** Times an action until its result is on screen, and gives the extension host's longest pause meanwhile. */
async function time(title, action, isDone) {
  const started = Date.now();
  await action();
  // Playwright's own waits poll too slowly for this, and polling without a rest would take a core from the work.
  while (!(await isDone())) {
    if (Date.now() - started > 60_000) throw new Error(`"${title}" did not finish.`);
    await setTimeout(Math.min(50, (Date.now() - started) / 15));
  }
  const ended = Date.now();
  const pauses = readFileSync(PAUSE_LOG, 'utf8')
    .split('\n')
    .map((line) => line.split(' ').map(Number));
  const longest = Math.max(15, ...pauses.filter(([at]) => at > started).map(([, pause]) => pause));
  console.log(
    `  ${title.padEnd(26)} ${String(ended - started).padStart(6)} ms, host paused ${longest} ms at most`,
  );
}

/** The resident memory of the extension host's process, which the workers are part of. */
async function reportMemory(title) {
  await setTimeout(2000);
  const samples = readFileSync(MEMORY_LOG, 'utf8')
    .trim()
    .split('\n')
    .map((bytes) => Math.round(bytes / 1e6));
  console.log(
    `  ${title.padEnd(26)} ${String(samples.at(-1)).padStart(6)} MB, ${Math.max(...samples)} MB at most so far`,
  );
}

const shows = (locator) => async () => (await locator.count().catch(() => 0)) > 0;

async function changes(read) {
  const before = await read();
  return async () => (await read()) !== before;
}

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Finds a command in the palette, and returns the click that runs it. */
async function typeCommand(vscode, title) {
  await vscode.until(vscode.input, () => vscode.page.keyboard.press('F1'));
  await vscode.input.fill(`>Decision Tree: ${title}`);
  const spot = await centreOf(vscode.item(`Decision Tree: ${title}`));
  return () => vscode.page.mouse.click(...spot);
}

async function withVsCode(title, copy, work) {
  console.log(title);
  for (const log of [PAUSE_LOG, MEMORY_LOG]) writeFileSync(log, '');
  const vscode = await launch({ copy, env: { DTREE_PAUSE_LOG: PAUSE_LOG, DTREE_MEMORY_LOG: MEMORY_LOG } });
  try {
    const probe = `vscode-remote://${new URL(vscode.address).host}${join(import.meta.dirname, 'probe')}`;
    await vscode.load({
      folder: vscode.folder,
      payload: JSON.stringify([['extensionDevelopmentPath', probe]]),
    });
    await vscode.ready();
    // VS Code goes on starting for some seconds, on the same cores.
    await vscode.page.waitForTimeout(5000);
    await work(vscode);
  } catch (error) {
    console.error(`See ${await vscode.screenshot('bench-failure')}`);
    throw error;
  } finally {
    await vscode.close();
  }
}

async function timeTraining(vscode, name, { canCancel = false } = {}) {
  const { page, view } = vscode;
  const enter = () => page.keyboard.press('Enter');
  const picker = shows(vscode.quickInput.getByPlaceholder('Which column').and(page.locator(':visible')));
  const choose = async () => {
    await vscode.explorerItem(name).click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Train decision tree', exact: true }).hover();
    await page.waitForTimeout(300);
  };
  await choose();
  await time('Activation and picker', enter, picker);
  await page.keyboard.press('Escape');
  await choose();
  await time('Picker again', enter, picker);
  if (canCancel) {
    await enter();
    const progress = vscode.notification('Training on');
    await progress.getByText('Scoring').waitFor();
    const cancel = await centreOf(progress.getByRole('button', { name: 'Cancel' }));
    await time(
      'Cancel',
      () => page.mouse.click(...cancel),
      async () => (await progress.count()) === 0,
    );
    await choose();
    await enter();
    while (!(await picker()));
  }
  await time('Enter to drawn tree', enter, shows(view.locator('g.node')));
}

async function timeView({ page, view }) {
  const nodes = view.locator('g.node');
  await page.waitForTimeout(1000);
  const root = await centreOf(nodes.first());
  await time('Hover', () => page.mouse.move(...root), shows(view.getByRole('tooltip')));
  const toggle = await centreOf(view.locator('g.node.tree-folded .tree-toggle').first());
  await time('Unfold', () => page.mouse.click(...toggle), await changes(() => nodes.count()));
  const panel = view.locator('.view-side');
  const charts = async () =>
    (await panel.locator('svg[role=img]').evaluateAll((all) => all[0]?.innerHTML)) ?? '';
  const timePanel = async (title, index) => {
    const spot = await centreOf(nodes.nth(index));
    const differs = await changes(charts);
    await time(
      title,
      () => page.mouse.click(...spot),
      async () => (await differs()) && (await charts()) !== '',
    );
    await page.waitForTimeout(500);
  };
  await timePanel('Node panel', 0);
  await timePanel('Node panel again', 1);
  const slider = view.getByRole('slider', { disabled: false });
  const size = await centreOf(view.getByRole('button', { name: 'Size', exact: true }));
  await time('Size slider ready', () => page.mouse.click(...size), shows(slider));
  // On a large table, this leaves a search running that nobody wants.
  await page.waitForTimeout(300);
  await slider.press('Escape');
  await timePanel('Node panel after slider', 0);
  await page.mouse.click(...size);
  await slider.focus();
  await time('Size slider move', () => page.keyboard.press('Home'), await changes(() => nodes.count()));
  const leaves = () => view.getByRole('region', { name: 'Tree size' }).locator('output').innerText();
  await time('Size slider, largest', () => page.keyboard.press('End'), await changes(leaves));
  await page.keyboard.press('Escape');
}

async function timeExports(vscode) {
  const enter = () => vscode.input.press('Enter');
  for (const format of EXPORTS) {
    await vscode.command('Decision Tree: Export tree...');
    await vscode.pick(format);
    const question = vscode.quickInput.getByPlaceholder(/Which part|Where will it run/);
    await vscode.item('Copy').or(question).first().waitFor();
    if (format === 'PNG') {
      // It cannot be copied, and is ready by the time that it asks where to go.
      await time('Export PNG', enter, shows(vscode.quickInput.getByText('Save as PNG')));
      await vscode.until(vscode.quickInput, () => vscode.page.keyboard.press('Escape'), 'hidden');
      continue;
    }
    if (await question.isVisible()) await enter();
    await vscode.item('Copy').waitFor();
    await vscode.input.fill('Copy');
    await time(`Export ${format}`, enter, shows(vscode.notification('Copied')));
    await vscode.command('Notifications: Clear All Notifications');
  }
}

async function timeDebugger(vscode) {
  const { page, view } = vscode;
  const caption = view.getByLabel('Training step');
  await time('Debugger start', await typeCommand(vscode, 'Debug training'), shows(caption));
  await page.waitForTimeout(2000);
  for (const title of ['Debugger step', 'Debugger step again']) {
    await time(title, () => page.keyboard.press('F11'), await changes(() => caption.innerText()));
    await page.waitForTimeout(1000);
  }
  await page.keyboard.press('Shift+F5');
  await page.locator('.debug-toolbar').waitFor({ state: 'hidden' });
  await vscode.command('Explorer: Focus on Folders View');
}

async function timePrediction(vscode, name) {
  await vscode.selectLines(name, 2, 6);
  for (const title of ['Predict rows', 'Predict rows again']) {
    await time(
      title,
      await typeCommand(vscode, 'Predict selected rows'),
      async () => (await vscode.predictions()).length > 0,
    );
    await vscode.command('Decision Tree: Clear predictions');
  }
}

/** Times what a user feels, in the packaged extension. */
export async function editor() {
  run('npm', ['run', '--silent', 'package'], { stdio: 'ignore' });
  const [small, large] = [10_000, 1_000_000].map((rows) => generatedCsv({ rows }));
  await withVsCode('10,000 rows', [small], async (vscode) => {
    await timeTraining(vscode, basename(small));
    await timeView(vscode);
    await timeExports(vscode);
    await timeDebugger(vscode);
    await timePrediction(vscode, basename(small));
  });
  await withVsCode('1,000,000 rows', [large], async (vscode) => {
    await reportMemory('Memory before training');
    await timeTraining(vscode, basename(large), { canCancel: true });
    await reportMemory('Memory with the tree open');
    await timeView(vscode);
    await reportMemory('Memory after the panels');
    await vscode.reset();
    await reportMemory('Memory after closing');
    await timeTraining(vscode, basename(large));
    await timeView(vscode);
    await vscode.reset();
    await reportMemory('Memory after a second tree');
  });
}

export async function largeTree() {
  run('npm', ['run', '--silent', 'package'], { stdio: 'ignore' });
  const model = join(WORK_FOLDER, 'large.dtree.json');
  const numbers = generatedCsv({ rows: 50_000, classes: 0 });
  dtree('train', numbers, '--prune', 'none', '--score', 'none', '--force', '--out', model);
  await withVsCode('A tree of 100,000 nodes', [numbers, model], async (vscode) => {
    const item = await centreOf(vscode.explorerItem(basename(model)));
    await time('Open', () => vscode.page.mouse.click(...item), shows(vscode.view.locator('g.node')));
    await timeView(vscode);
    await timeExports(vscode);
  });
}
