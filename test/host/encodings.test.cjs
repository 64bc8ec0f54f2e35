const assert = require('node:assert/strict');
const fs = require('node:fs');
const vscode = require('vscode');
const { accepting, answering, insert, modelOf, train, treeTabs, write } = require('./helpers.cjs');

const TEXT = 'x,y\n1,thé\n2,thé\n3,café\n4,café\n';
const labelsOf = (tree) => modelOf(tree).columns[1].levels;
const retrain = (tree) => vscode.commands.executeCommand('decisionTree.retrain', tree.uri);

/** Runs work, picks this encoding whenever asked, and says how often that was. */
async function picking(label, work) {
  let asked = 0;
  const result = await answering({ showQuickPick: async () => (asked++, { label }) }, work);
  return { asked, result };
}

describe('encodings', () => {
  it('are those that VS Code has for a file', async () => {
    const latin = write('latin.csv', Buffer.from(TEXT, 'latin1'));
    await vscode.window.showTextDocument(
      await vscode.workspace.openTextDocument(latin, { encoding: 'windows1252' }),
    );
    const marked = write('marked.csv', Buffer.from(`\ufeff${TEXT}`, 'utf16le'));
    for (const csv of [latin, marked]) assert.deepEqual(labelsOf(await train(csv)), ['thé', 'café']);
  });

  it('follow the mark of a large file, whatever the settings say', async () => {
    const files = vscode.workspace.getConfiguration('files');
    await files.update('encoding', 'windows1252');
    try {
      const rows = `1,thé${' '.repeat(999)}\n2,café\n`.repeat(2100);
      for (const encoding of ['utf8', 'utf16le']) {
        const csv = write(`large ${encoding}.csv`, Buffer.from(`\ufeffx,y\n${rows}`, encoding));
        assert.deepEqual(labelsOf(await train(csv)), ['thé', 'café']);
      }
    } finally {
      await files.update('encoding', undefined);
    }
  });

  it('are asked for once in a training, and a mistake does not stick', async () => {
    const csv = write('mistaken.csv', Buffer.from(TEXT, 'latin1'));
    assert.equal((await picking('windows-1251', () => train(csv))).asked, 1);
    const { result } = await picking('windows-1252', () => train(csv));
    assert.deepEqual(labelsOf(result), ['thé', 'café']);
  });

  it('are remembered by the tree, until the file is saved as UTF-8', async () => {
    const csv = write('recorded.csv', Buffer.from(TEXT, 'latin1'));
    const { result: tree } = await picking('windows-1252', () => train(csv));
    for (const [encoding, rows] of [
      ['latin1', 5],
      ['utf8', 6],
    ]) {
      fs.writeFileSync(csv.fsPath, TEXT + '5,café\n'.repeat(rows - 4), encoding);
      assert.equal((await picking('windows-1251', () => retrain(tree))).asked, 0);
      assert.deepEqual([labelsOf(tree), modelOf(tree).training.data.rows], [['thé', 'café'], rows]);
    }
  });

  it('must fit unsaved text too', async () => {
    const { document } = await vscode.window.showTextDocument(
      write('misread.csv', Buffer.from(TEXT, 'latin1')),
    );
    await insert(document, 1, '0,tea\n');
    const errors = [];
    await answering({ showErrorMessage: async (text) => void errors.push(text) }, () =>
      accepting('train', document.uri),
    );
    assert.match(String(errors), /could not be decoded.*line 3.*Reopen with Encoding/);
    assert.equal(treeTabs().length, 0);
  });
});
