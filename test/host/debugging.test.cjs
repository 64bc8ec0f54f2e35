const assert = require('node:assert/strict');
const vscode = require('vscode');
const { eventually, sample, train, write } = require('./helpers.cjs');

/** Starts a debugger, and gives a way to move it that answers with the call stack. */
async function debug(command, uri) {
  const stops = [];
  const tracker = vscode.debug.registerDebugAdapterTrackerFactory('decisionTree', {
    createDebugAdapterTracker: () => ({
      onDidSendMessage: ({ event, body }) => event === 'stopped' && stops.push(body),
    }),
  });
  await vscode.commands.executeCommand(`decisionTree.${command}`, uri);
  await eventually(() => stops.pop() && vscode.debug.activeDebugSession);
  tracker.dispose();
  const session = vscode.debug.activeDebugSession;
  return async (motion) => {
    await session.customRequest(motion, { threadId: 1 });
    const { reason, description } = await eventually(() => stops.pop());
    const { stackFrames } = await session.customRequest('stackTrace', { threadId: 1 });
    return { reason, description, frames: stackFrames.map(({ name }) => name) };
  };
}

describe('debugging', () => {
  afterEach(async () => {
    await vscode.debug.stopDebugging();
    await eventually(() => !vscode.debug.activeDebugSession);
  });

  it('steps into a training, and plays it to its end', async () => {
    const tree = await train(write('grown.csv', sample('heart.csv')));
    const move = await debug('debugTraining', tree.uri);
    const { frames } = await move('stepIn');
    assert.deepEqual([frames.length, frames[1]], [2, 'root (7 rows)']);
    assert.equal((await move('continue')).reason, 'end');
  });

  it('steps selected rows to a wrong prediction', async () => {
    await train(write('sizes.csv', 'size,y\n1,small\n2,small\n8,big\n9,big\n'));
    const editor = await vscode.window.showTextDocument(write('rows.csv', 'size,y\n1,small\n9,small\n'));
    editor.selection = new vscode.Selection(1, 0, 2, 1);
    const move = await debug('debugPrediction', editor.document.uri);
    const { reason, description, frames } = await move('continue');
    assert.deepEqual([reason, description, frames[0]], ['exception', 'Line 3 (2 of 2)', '→ big (100%)']);
  });
});
