const assert = require('node:assert/strict');
const fs = require('node:fs');
const vscode = require('vscode');
const {
  answering,
  closeAll,
  eventually,
  insert,
  modelOf,
  openTree,
  read,
  sample,
  train,
  treeTabs,
  uriOf,
  write,
} = require('./helpers.cjs');

const { executeCommand } = vscode.commands;
const size = (document) => modelOf(document).trees[0].length;
const isDirty = (dirty) => eventually(() => treeTabs()[0].isDirty === dirty);
const save = () => executeCommand('workbench.action.files.save');
const prune = async ({ uri }) => (await openTree(uri)).edit((api) => api.edit({ kind: 'prune', path: [] }));

async function newTree(folder) {
  const tree = await train(write(`${folder}/heart.csv`, sample('heart.csv')));
  await isDirty(true);
  return tree;
}

async function savedTree(folder) {
  const tree = await newTree(folder);
  await save();
  await isDirty(false);
  return tree;
}

async function step(command, tree, nodes) {
  await executeCommand('workbench.action.focusActiveEditorGroup');
  await executeCommand(command);
  await eventually(() => size(tree) === nodes);
}

describe('saving', () => {
  it('writes a new tree beside its CSV, and keeps its tab and its Undo', async () => {
    const tree = await newTree('saved');
    await prune(tree);
    await save();
    await isDirty(false);
    assert.equal(read(uriOf('saved/heart.dtree.json')), tree.text);
    await step('undo', tree, 5);
    await isDirty(true);
    assert.equal(treeTabs().length, 1);
  });

  it('still has a new tree to save after Undo and after Revert', async () => {
    const tree = await newTree('undone');
    await prune(tree);
    await step('undo', tree, 5);
    await step('undo', tree, 5);
    await step('redo', tree, 1);
    await step('workbench.action.files.revert', tree, 5);
    await isDirty(true);
    await save();
    assert.equal(read(tree.uri), tree.text);
  });

  it('reverts to the file', async () => {
    const tree = await savedTree('reverted');
    await prune(tree);
    await isDirty(true);
    await step('workbench.action.files.revert', tree, 5);
    await isDirty(false);
  });

  it('follows a change on disk, and its text as it is typed', async () => {
    const tree = await savedTree('followed');
    fs.writeFileSync(tree.uri.fsPath, tree.text.replace('{', '{ "remark": "theirs",'));
    await eventually(() => modelOf(tree).remark === 'theirs');
    await executeCommand('decisionTree.openAsText', tree.uri);
    await insert(await vscode.workspace.openTextDocument(tree.uri), 1, '"typed": 1,\n');
    await eventually(() => modelOf(tree).typed === 1);
  });

  it('shows an unsaved tree as a text that follows it', async () => {
    const tree = await newTree('text');
    await executeCommand('decisionTree.openAsText', tree.uri);
    const { document } = await eventually(() => vscode.window.activeTextEditor);
    assert.equal(document.getText(), tree.text);
    await prune(tree);
    await eventually(() => document.getText() === tree.text);
  });

  for (const [what, make] of Object.entries({
    'taken its name': newTree,
    'changed under an edit': savedTree,
  })) {
    it(`asks before it overwrites a file that has ${what}`, async () => {
      const tree = await make(what);
      await prune(tree);
      fs.writeFileSync(tree.uri.fsPath, 'theirs');
      await answering({ showWarningMessage: async () => undefined }, save);
      assert.deepEqual([read(tree.uri), size(tree), treeTabs()[0].isDirty], ['theirs', 1, true]);
      await answering({ showWarningMessage: async () => 'Overwrite' }, save);
      assert.equal(read(tree.uri), tree.text);
    });
  }

  it('compares with a version from Git as text', async () => {
    const tree = await savedTree('diff');
    const git = vscode.workspace.registerTextDocumentContentProvider('git', {
      provideTextDocumentContent: () => '{}',
    });
    await executeCommand('vscode.diff', tree.uri.with({ scheme: 'git', query: '{}' }), tree.uri);
    await eventually(
      () => vscode.window.tabGroups.activeTabGroup.activeTab.input instanceof vscode.TabInputTextDiff,
    );
    git.dispose();
  });

  it('restores a backup with its edit, and with what there is to revert to', async () => {
    const tree = await newTree('backup');
    await prune(tree);
    const { id } = await tree.backup(uriOf('backup/hot exit'));
    await closeAll();
    const restored = await tree.constructor.restore(tree.uri, id);
    assert.deepEqual([size(restored), restored.isNew], [1, true]);
    await restored.revert();
    assert.equal(size(restored), 5);
    restored.dispose();
  });
});
