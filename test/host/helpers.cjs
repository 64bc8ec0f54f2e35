const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: pause } = require('node:timers/promises');
const { Worker } = require('node:worker_threads');
const vscode = require('vscode');

const { executeCommand } = vscode.commands;

/** Polls until `read` gives something, and returns that. */
async function eventually(read) {
  for (const deadline = Date.now() + 45_000; Date.now() < deadline; await pause(25)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`This never came true: ${read}`);
}

function write(name, content) {
  const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);
  fs.mkdirSync(path.dirname(uri.fsPath), { recursive: true });
  fs.writeFileSync(uri.fsPath, content);
  return uri;
}

const sample = (name) => fs.readFileSync(path.join(__dirname, '../../media/samples', name), 'utf8');
const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs);
const treeTabs = () => tabs().filter((tab) => tab.input?.viewType === 'decisionTree.tree');
const acceptPick = () => executeCommand('workbench.action.acceptSelectedQuickOpenItem');
const modelOf = (document) => JSON.parse(document.getText());

/** Trains for the target that is offered, and gives the tree's document. */
async function train(csv) {
  const before = treeTabs().map((tab) => tab.input.uri.toString());
  let done = false;
  executeCommand('decisionTree.train', csv).then(() => (done = true));
  await eventually(async () => done || void (await acceptPick()));
  const tab = await eventually(() => treeTabs().find(({ input }) => !before.includes(input.uri.toString())));
  return vscode.workspace.openTextDocument(tab.input.uri);
}

/** Runs `work` while watching for calls to a worker method, which reach the worker only if `passes`. */
async function watchingCalls(method, passes, work) {
  const { postMessage } = Worker.prototype;
  let called = false;
  Worker.prototype.postMessage = function (message, ...rest) {
    called ||= message?.m === method;
    if (passes || message?.m !== method) postMessage.call(this, message, ...rest);
  };
  try {
    return await work(() => called);
  } finally {
    Worker.prototype.postMessage = postMessage;
  }
}

/** Runs a command whose call to this worker method never ends, and presses Cancel on its notification. */
function cancelDuring(method, command) {
  return watchingCalls(method, false, async (wasCalled) => {
    let done = false;
    await executeCommand('notifications.clearAll');
    command().then(() => (done = true));
    await eventually(async () => wasCalled() || void (await acceptPick()));
    // Training starts before its question is answered.
    await acceptPick();
    await eventually(async () => done || void (await executeCommand('notification.acceptPrimaryAction')));
  });
}

/** Asks to train, and returns once training has begun behind the open picker. Unless it `runs`, that never ends. */
function openTargetPicker(csv, runs = true) {
  return watchingCalls('train', runs, async (wasCalled) => {
    const finished = executeCommand('decisionTree.train', csv);
    await eventually(wasCalled);
    return { finished };
  });
}

async function insert(document, line, text) {
  const edit = new vscode.WorkspaceEdit();
  edit.insert(document.uri, new vscode.Position(line, 0), text);
  await vscode.workspace.applyEdit(edit);
}

async function closeAll() {
  await eventually(
    async () =>
      tabs().length === 0 || void (await executeCommand('workbench.action.revertAndCloseActiveEditor')),
  );
}

const threadCount = () => process.report.getReport().workers.length;
const threadsOfVsCode = threadCount();
/** The worker threads started since the suite was loaded, by Node's own account. */
const workerCount = () => threadCount() - threadsOfVsCode;

module.exports = {
  acceptPick,
  cancelDuring,
  closeAll,
  eventually,
  insert,
  modelOf,
  openTargetPicker,
  sample,
  train,
  treeTabs,
  workerCount,
  write,
};
