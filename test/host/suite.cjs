// Runs inside the extension host, against the real `vscode` module.
const { appendFileSync, readdirSync } = require('node:fs');
const path = require('node:path');
const { format } = require('node:util');
const { Mocha } = require('mocha');
const vscode = require('vscode');

exports.run = async () => {
  // code-server does not pass on the extension host's output.
  const report = process.env.DTREE_REPORT_IN_WORKSPACE;
  if (report) {
    const file = path.join(vscode.workspace.workspaceFolders[0].uri.fsPath, report);
    Mocha.reporters.Base.consoleLog = (...parts) => appendFileSync(file, `${format(...parts)}\n`);
  }
  const mocha = new Mocha({ timeout: 60_000, failZero: true, grep: process.env.DTREE_GREP });
  for (const name of readdirSync(__dirname)) {
    if (name.endsWith('.test.cjs')) mocha.addFile(path.join(__dirname, name));
  }
  const failures = await new Promise((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error(`${failures} tests failed.`);
};
