const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: pause } = require('node:timers/promises');
const { Worker } = require('node:worker_threads');
const vscode = require('vscode');

const { executeCommand } = vscode.commands;
const extension = vscode.extensions.getExtension('dtree.decision-tree-debugger');

/** Polls until `read` gives something, and returns that. */
async function eventually(read) {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await pause(25)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`This never came true: ${read}`);
}

const uriOf = (name) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);

function write(name, content) {
  const uri = uriOf(name);
  fs.mkdirSync(path.dirname(uri.fsPath), { recursive: true });
  fs.writeFileSync(uri.fsPath, content);
  return uri;
}

const read = (uri) => fs.readFileSync(uri.fsPath, 'utf8');
const sample = (name) => fs.readFileSync(path.join(__dirname, '../../media/samples', name), 'utf8');
const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs);
const treeTabs = () => tabs().filter((tab) => tab.input?.viewType === 'decisionTree.tree');
const acceptPick = () => executeCommand('workbench.action.acceptSelectedQuickOpenItem');
const modelOf = (document) => JSON.parse(document.text);
const openTree = (uri) => eventually(() => extension.exports.trees.find(uri));

/** Runs a command to its end, pressing Enter at each of its questions. */
async function accepting(command, uri) {
  let done = false;
  executeCommand(`decisionTree.${command}`, uri).then(() => (done = true));
  await eventually(async () => done || void (await acceptPick()));
}

/** Trains for the target that is offered, and gives the tree's document. */
async function train(csv) {
  const before = treeTabs().map((tab) => tab.input.uri.toString());
  await accepting('train', csv);
  const tab = await eventually(() => treeTabs().find(({ input }) => !before.includes(input.uri.toString())));
  return (await openTree(tab.input.uri)).document;
}

/** Runs `work` with some of `vscode.window`'s functions replaced, as no test can answer a native dialog. */
async function answering(dialogs, work) {
  const originals = Object.fromEntries(Object.keys(dialogs).map((name) => [name, vscode.window[name]]));
  Object.assign(vscode.window, dialogs);
  try {
    return await work();
  } finally {
    Object.assign(vscode.window, originals);
  }
}

/**
 * Starts a command and holds back its first call of a task, so that a test can act at that very point.
 * `release` lets the call go, and `ended` resolves with the command.
 */
async function heldAt(task, command, uri) {
  const { postMessage } = Worker.prototype;
  let release;
  Worker.prototype.postMessage = function (message, ...rest) {
    const send = () => postMessage.call(this, message, ...rest);
    if (!release && message?.m === 'run' && message.a[0] === task) release = send;
    else send();
  };
  try {
    const ended = executeCommand(`decisionTree.${command}`, uri);
    await eventually(async () => release || void (await acceptPick()));
    return { release, ended };
  } finally {
    Worker.prototype.postMessage = postMessage;
  }
}

/** Runs a command whose call of this task never ends, and presses Cancel on its notification. */
async function cancelDuring(task, command, uri) {
  await executeCommand('notifications.clearAll');
  let done = false;
  (await heldAt(task, command, uri)).ended.then(() => (done = true));
  await eventually(async () => done || void (await executeCommand('notification.acceptPrimaryAction')));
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
  accepting,
  answering,
  cancelDuring,
  closeAll,
  eventually,
  extension,
  heldAt,
  insert,
  modelOf,
  openTree,
  read,
  sample,
  tabs,
  train,
  treeTabs,
  uriOf,
  workerCount,
  write,
};
