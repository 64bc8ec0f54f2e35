// The first file by name, so that nothing has started the extension yet.
const assert = require('node:assert/strict');
const vscode = require('vscode');
const { closeAll, eventually, extension, sample, workerCount, write } = require('./helpers.cjs');

afterEach('no worker outlives its tree', async () => {
  await closeAll();
  await eventually(() => workerCount() === 0);
});

describe('activation', () => {
  it('does not happen just because a CSV is open', async () => {
    await vscode.window.showTextDocument(write('idle.csv', sample('heart.csv')));
    assert.equal(extension.isActive, false);
  });

  it('registers every command of the manifest', async () => {
    await extension.activate();
    const registered = await vscode.commands.getCommands();
    const declared = extension.packageJSON.contributes.commands.map(({ command }) => command);
    assert.deepEqual(
      declared.filter((command) => !registered.includes(command)),
      [],
    );
  });
});
