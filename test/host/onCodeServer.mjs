import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { root } from '../../scripts/shell.mjs';
import { launch } from '../e2e/harness.mjs';

const vscode = await launch({ install: false, env: { DTREE_REPORT_IN_WORKSPACE: 'report.txt' } });
try {
  let finish;
  const exitCode = new Promise((resolve, reject) => {
    finish = resolve;
    setTimeout(reject, 600_000, new Error('The in-host suite did not finish.')).unref();
  });
  // The workbench calls this when the suite ends.
  await vscode.page.exposeFunction('codeAutomationExit', finish);
  const remote = (file) => `vscode-remote://${new URL(vscode.address).host}${path.join(root, file)}`;
  const payload = JSON.stringify([
    ['extensionDevelopmentPath', remote('.')],
    ['extensionTestsPath', remote('test/host/suite.cjs')],
  ]);
  await vscode.load({ folder: vscode.folder, payload });
  process.exitCode = await exitCode;
} finally {
  const report = vscode.path('report.txt');
  console.log(existsSync(report) ? readFileSync(report, 'utf8') : 'The suite did not start.');
  await vscode.close();
}
