const assert = require('node:assert/strict');
const fs = require('node:fs');
const vscode = require('vscode');
const {
  accepting,
  closeAll,
  eventually,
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
const linkOf = (document) => modelOf(document).training.data.path;
const linkOnDisk = (name) => linkOf({ text: read(uriOf(name)) });
const prune = async ({ uri }) => (await openTree(uri)).edit((api) => api.edit({ kind: 'prune', path: [] }));

async function rename(from, to) {
  const edit = new vscode.WorkspaceEdit();
  edit.renameFile(uriOf(from), uriOf(to));
  assert.ok(await vscode.workspace.applyEdit(edit));
}

async function savedTree(folder) {
  const tree = await train(write(`${folder}/${folder}.csv`, sample('heart.csv')));
  await eventually(() => treeTabs()[0].isDirty);
  await vscode.workspace.save(tree.uri);
  return tree;
}

describe('the link to a CSV', () => {
  it('follows the CSV, then the tree, then a folder, while the tree is closed', async () => {
    await savedTree('shut');
    await closeAll();
    await rename('shut/shut.csv', 'shut/data/new.csv');
    await eventually(() => linkOnDisk('shut/shut.dtree.json') === 'data/new.csv');
    await rename('shut/shut.dtree.json', 'shut/models/t.dtree.json');
    await eventually(() => linkOnDisk('shut/models/t.dtree.json') === '../data/new.csv');
    await rename('shut/data', 'shut/input');
    await eventually(() => linkOnDisk('shut/models/t.dtree.json') === '../input/new.csv');
  });

  it('follows the CSV in every step of Undo, and saving asks nothing', async () => {
    const tree = await savedTree('undo');
    await prune(tree);
    await rename('undo/undo.csv', 'undo/new.csv');
    await eventually(() => linkOnDisk('undo/undo.dtree.json') === 'new.csv');
    await vscode.workspace.save(tree.uri);
    assert.equal(read(tree.uri), tree.text);
    await executeCommand('undo');
    await eventually(() => modelOf(tree).trees[0].length === 5);
    assert.equal(linkOf(tree), 'new.csv');
  });

  for (const [what, from, to, tree, link] of [
    ['the tree', 'one/one.dtree.json', 'one/in/t.dtree.json', 'one/in/t.dtree.json', '../one.csv'],
    ['their folder', 'two', 'far/two', 'far/two/two.dtree.json', 'two.csv'],
  ]) {
    it(`holds, with unsaved edits, when ${what} moves`, async () => {
      await prune(await savedTree(from.split('/')[0]));
      await eventually(() => treeTabs()[0].isDirty);
      await rename(from, to);
      const { document } = await openTree(uriOf(tree));
      assert.deepEqual([linkOf(document), modelOf(document).trees[0].length], [link, 1]);
      await eventually(() => treeTabs()[0].isDirty && linkOnDisk(tree) === link);
      await vscode.workspace.save(document.uri);
      assert.equal(read(document.uri), document.text);
    });
  }

  it('is mended by Locate, which offers a file of its name first', async () => {
    const tree = await savedTree('lost');
    fs.renameSync(uriOf('lost/lost.csv').fsPath, write('far/away/lost.csv', '').fsPath);
    await accepting('locateData', tree.uri);
    assert.equal(linkOf(tree), '../far/away/lost.csv');
  });
});
