// Records the variables that VS Code gives a webview in each kind of theme, for the view's tests. Package first.
import { writeFileSync } from 'node:fs';
import { openVsCode, testData } from '../test/e2e/harness.mjs';

const KINDS = ['light', 'dark', 'highContrast', 'highContrastLight'];
/** The families that only VS Code's own parts use. */
const UNUSED =
  /^--vscode-(activity|chat|command|comment|diff|editor(Bracket|Comment|Gutter|Indent|Inlay|Marker|Overview|Sticky|Suggest)|extension|inline|merge|minimap|multiDiff|notebook|peek|scm|settings|statusBar|symbolIcon|tab-|terminal|testing|titleBar|welcome)/;

const vscode = await openVsCode({ copy: [testData('textbook/heart.csv')] });
try {
  await vscode.train('heart.csv');
  const values = {};
  for (const [place, kind] of KINDS.entries()) {
    await vscode.setTheme(kind);
    const name = kind.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    await vscode.view.locator(`body[data-vscode-theme-kind="vscode-${name}"]`).waitFor();
    const variables = await vscode.view
      .locator('html')
      .evaluate(({ style }) => [...style].map((name) => [name, style.getPropertyValue(name)]));
    for (const [name, value] of variables) {
      if (!UNUSED.test(name)) (values[name] ??= KINDS.map(() => null))[place] = value;
    }
  }
  const lines = Object.entries({ kinds: KINDS, ...values }).map(
    ([name, row]) => `${JSON.stringify(name)}: ${JSON.stringify(row)}`,
  );
  writeFileSync(testData('themes.json'), `{\n${lines.join(',\n')}\n}\n`);
} finally {
  await vscode.close();
}
