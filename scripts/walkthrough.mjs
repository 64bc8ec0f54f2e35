// Retakes the walkthrough's pictures from the packaged extension.
import path from 'node:path';
import { openVsCode } from '../test/e2e/harness.mjs';
import { root } from './shell.mjs';

const vscode = await openVsCode({
  copy: [path.join(root, 'media/samples/iris.csv')],
  size: { width: 1100, height: 700 },
  settings: {
    'workbench.colorTheme': 'Default Dark Modern',
    'workbench.activityBar.location': 'hidden',
    'workbench.statusBar.visible': false,
    'breadcrumbs.enabled': false,
  },
});
const { page, view } = vscode;
const shoot = (name) => page.screenshot({ path: path.join(root, 'media/walkthrough', `${name}.png`) });
const toggleSideBar = () => vscode.command('View: Toggle Primary Side Bar Visibility');

try {
  await vscode.train('iris.csv', 'species');
  await toggleSideBar();
  await view.locator('g.node').first().hover();
  await view.getByRole('tooltip').waitFor();
  await shoot('train');

  await vscode.command('Decision Tree: Export tree...');
  await vscode.item('PNG').waitFor();
  await shoot('export');
  await vscode.input.press('Escape');

  await view.locator('g.node').first().click();
  await view.getByText('sepal_width').last().waitFor();
  await view.locator('figure svg, svg[role=img]').last().waitFor();
  await shoot('inspect');
  await page.keyboard.press('Escape');

  await toggleSideBar();
  await vscode.selectLines('iris.csv', 47, 57);
  await toggleSideBar();
  await vscode.command('Decision Tree: Predict selected rows');
  await view.locator('g.node.is-lit').first().waitFor();
  await vscode.hoverLine('6.5,2.8,4.6,1.5');
  await shoot('predict');

  await vscode.command('View: Close Editor');
  await vscode.command('Decision Tree: Debug training');
  for (let step = 0; step < 3; step++) {
    await page.locator('.debug-toolbar').getByRole('button', { name: 'Step Into', disabled: false }).click();
  }
  await view.locator('g.node.is-current').waitFor();
  await page.mouse.move(0, 0);
  await page.locator('.debug-variables .monaco-list-row').nth(3).waitFor();
  await shoot('debug');
} finally {
  await vscode.close();
}
