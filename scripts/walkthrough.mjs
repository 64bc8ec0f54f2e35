// Retakes the README's and the walkthrough's pictures from the packaged extension. It needs pngquant.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { openVsCode } from '../test/e2e/harness.mjs';
import { root, run } from './shell.mjs';

const SIZE = { width: 1100, height: 700 };
const SCALE = 1.5;
const SETTINGS = {
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.activityBar.location': 'hidden',
  'workbench.statusBar.visible': false,
  'breadcrumbs.enabled': false,
};

/** Trains on a sample, or opens a model of it, and hands the window to `pose`, which takes the pictures. */
async function session({ sample, target = 'species', model }, pose) {
  const copy = [sample, model ?? []].flat().map((name) => path.join(root, 'media/samples', name));
  const vscode = await openVsCode({ copy, size: SIZE, scale: SCALE, settings: SETTINGS });
  const toggleSideBar = () => vscode.command('View: Toggle Primary Side Bar Visibility');
  async function shoot(name, page = vscode.page) {
    const file = path.join(root, name);
    await page.screenshot({ path: file, animations: 'disabled' });
    run('pngquant', ['--force', '--nofs', '--strip', '--output', file, '96', file]);
  }
  try {
    if (model) await vscode.contextMenu(vscode.explorerItem(model), 'Open as decision tree');
    else await vscode.train(sample, target);
    await toggleSideBar();
    await pose({ vscode, page: vscode.page, view: vscode.view, toggleSideBar, shoot });
  } finally {
    await vscode.close();
  }
}

async function inspect({ page, view }, node) {
  await view.locator('g.node').nth(node).click();
  await view.locator('[aria-busy="false"] .p-detail svg').first().waitFor();
  await view.getByRole('heading', { name: 'Rule' }).click();
  await page.mouse.move(0, 0);
  await view.getByRole('tooltip').waitFor({ state: 'hidden' });
}

/** The penguins, as if a new scale read 800 g too much. */
function weighedHeavy(text) {
  const [header, ...rows] = text
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  const mass = header.indexOf('body_mass_g');
  const heavy = rows.map((row) => row.with(mass, Number(row[mass]) + 800 || row[mass]));
  return [header, ...heavy].join('\n');
}

await session({ sample: 'penguins.csv', target: 'sex' }, async ({ vscode, page, view, shoot }) => {
  await view.getByRole('button', { name: 'Hide this warning' }).click();
  await view.getByRole('button', { name: 'Segments' }).click();
  await view.getByRole('columnheader', { name: 'Lift' }).waitFor();
  await page.mouse.move(0, 0);
  await shoot('docs/images/segments.png');
  await view.getByRole('button', { name: 'Close panel' }).click();

  writeFileSync(vscode.path('later.csv'), weighedHeavy(readFileSync(vscode.path('penguins.csv'), 'utf8')));
  await vscode.command('Decision Tree: Check for drift...');
  await vscode.pick('later.csv');
  await view.getByRole('button', { name: /^body_mass_g drifted/ }).click();
  await view.getByRole('button', { name: /^Fit/ }).click();
  await page.mouse.move(0, 0);
  await view
    .getByRole('button', { name: /^Go to line/ })
    .first()
    .waitFor();
  await shoot('docs/images/drift.png');

  const dtree = (...args) => run('node', [path.join(root, 'dist/cli.js'), ...args], { cwd: vscode.folder });
  dtree('train', 'penguins.csv', '--target', 'sex', '--max-leaves', '5', '--out', 'slide.dtree.json');
  dtree('export', 'slide.dtree.json', '--format', 'slide', '--out', 'slide.svg');
  const slide = await page.context().browser().newPage({ viewport: SIZE, deviceScaleFactor: SCALE });
  const style = '<style>body { margin: 0; height: 100vh } svg { width: 100%; height: 100% }</style>';
  await slide.setContent(style + readFileSync(vscode.path('slide.svg'), 'utf8'));
  await shoot('docs/images/slide.png', slide);
});

await session({ sample: 'iris.csv' }, async (scene) => {
  const { vscode, page, view, toggleSideBar } = scene;
  const shoot = (name) => scene.shoot(`media/walkthrough/${name}.png`);

  await view.locator('g.node').first().hover();
  await view.getByRole('tooltip').waitFor();
  await shoot('train');

  await page.mouse.move(0, 0);
  await vscode.command('Decision Tree: Export tree...');
  await vscode.item('PNG').waitFor();
  await shoot('export');
  await vscode.input.press('Escape');

  await inspect(scene, 0);
  await shoot('inspect');
  await view.getByRole('button', { name: 'Close panel' }).click();

  await toggleSideBar();
  await vscode.selectLines('iris.csv', 47, 57);
  await toggleSideBar();
  await vscode.command('Decision Tree: Predict selected rows');
  await view.locator('g.node.is-lit').first().waitFor();
  await vscode.hoverLine('6.5,2.8,4.6,1.5');
  await shoot('predict');

  await vscode.command('View: Close Editor');
  await vscode.command('Decision Tree: Debug training');
  for (let node = 1; node <= 3; node++) {
    await view.getByText(`Growing, node ${node} of`).waitFor();
    await page.locator('.debug-toolbar').getByRole('button', { name: 'Step Into', disabled: false }).click();
  }
  await view.getByText('Growing, node 4 of').waitFor();
  await page.mouse.move(0, 0);
  await page.locator('.debug-variables .monaco-list-row').nth(3).waitFor();
  await shoot('debug');
});

async function explainRow({ vscode, view, toggleSideBar, shoot }) {
  await view.locator('.l-card').first().waitFor();
  await toggleSideBar();
  await vscode.selectLines('penguins.csv', 2);
  await toggleSideBar();
  await vscode.command('Decision Tree: Why this answer?');
  await view.getByRole('rowheader', { name: 'Average row' }).waitFor();
  await vscode.command('View: Close Editor');
  await view.locator('.l-card svg').first().waitFor();
  await shoot('media/walkthrough/models.png');
}

await session({ sample: 'penguins.csv', model: 'penguins-sex.joblib' }, explainRow);
