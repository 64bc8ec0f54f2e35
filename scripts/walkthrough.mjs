// Retakes the README's and the walkthrough's pictures from the packaged extension. It needs pngquant.
import path from 'node:path';
import { openVsCode } from '../test/e2e/harness.mjs';
import { root, run } from './shell.mjs';

const SETTINGS = {
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.activityBar.location': 'hidden',
  'workbench.statusBar.visible': false,
  'breadcrumbs.enabled': false,
};

/** Trains on a sample, or opens a model of it, and hands the window to `pose`, which takes the pictures. */
async function session(sample, size, pose, model) {
  const copy = [sample, model ?? []].flat().map((name) => path.join(root, 'media/samples', name));
  const vscode = await openVsCode({ copy, size, scale: 1.5, settings: SETTINGS });
  const toggleSideBar = () => vscode.command('View: Toggle Primary Side Bar Visibility');
  async function shoot(name) {
    const file = path.join(root, name);
    await vscode.page.screenshot({ path: file, animations: 'disabled' });
    run('pngquant', ['--force', '--nofs', '--strip', '--output', file, file]);
  }
  try {
    if (model) await vscode.contextMenu(vscode.explorerItem(model), 'Open as decision tree');
    else await vscode.train(sample, 'species');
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

await session('penguins.csv', { width: 1320, height: 900 }, async (scene) => {
  await scene.view.getByRole('button', { name: 'Hide this warning' }).click();
  await inspect(scene, 1);
  await scene.shoot('docs/images/tree.png');
});

await session('iris.csv', { width: 1100, height: 700 }, async (scene) => {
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

await session('penguins.csv', { width: 1100, height: 700 }, explainRow, 'penguins-sex.joblib');
