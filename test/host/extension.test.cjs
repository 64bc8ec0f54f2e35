const assert = require('node:assert/strict');
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const vscode = require('vscode');
const {
  answering,
  cancelDuring,
  closeAll,
  eventually,
  heldAt,
  insert,
  modelOf,
  openTree,
  read,
  sample,
  train,
  treeTabs,
  uriOf,
  workerCount,
  write,
} = require('./helpers.cjs');
const { noise } = require('../e2e/noise.cjs');

const { executeCommand } = vscode.commands;

describe('training', () => {
  it('gives an unsaved tree, and writes nothing', async () => {
    const csv = write('fresh/iris.csv', sample('iris.csv'));
    const tree = await train(csv);
    await eventually(() => treeTabs()[0].isDirty);
    assert.deepEqual(modelOf(tree).figures[0].counts.slice(0, 3), [50, 50, 50]);
    const hash = createHash('sha256').update(sample('iris.csv')).digest('hex');
    assert.deepEqual(modelOf(tree).training.data, { path: 'iris.csv', hash, rows: 150 });
    assert.deepEqual(fs.readdirSync(path.dirname(csv.fsPath)), ['iris.csv']);
    assert.equal(treeTabs().length, 1);
  });

  it('reads unsaved text', async () => {
    const csv = await vscode.workspace.openTextDocument(write('unsaved.csv', sample('heart.csv')));
    await vscode.window.showTextDocument(csv);
    await insert(csv, 1, 'Male,No,30,No\n');
    assert.equal(modelOf(await train(csv.uri)).training.data.rows, 8);
  });

  it('reads an untitled document', async () => {
    const csv = await vscode.workspace.openTextDocument({ content: sample('heart.csv') });
    await vscode.window.showTextDocument(csv);
    const tree = await train(undefined);
    await insert(csv, 1, 'Male,No,30,No\n');
    await executeCommand('decisionTree.retrain', tree.uri);
    assert.equal(modelOf(tree).training.data.rows, 8);
  });

  it('takes a name that no file or other tree has', async () => {
    write('named/fruit.dtree.json', 'kept');
    const csv = write('named/fruit.csv', sample('fruit.csv'));
    const names = [await train(csv), await train(csv)].map(({ uri }) => path.basename(uri.path));
    assert.deepEqual(names, ['fruit-2.dtree.json', 'fruit-3.dtree.json']);
  });

  it('copes with spaces, accents and signs in a path', async () => {
    const csv = write('mes données #1 [b]/cœur 100%.csv', sample('heart.csv'));
    const tree = await train(csv);
    fs.appendFileSync(csv.fsPath, 'Male,No,30,No\n');
    await executeCommand('decisionTree.retrain', tree.uri);
    assert.equal(modelOf(tree).training.data.path, 'cœur 100%.csv');
    assert.equal(modelOf(tree).training.data.rows, 8);
  });

  it('reads from another file system', async () => {
    let bytes = Buffer.from(sample('heart.csv'));
    const files = {
      onDidChangeFile: new vscode.EventEmitter().event,
      watch: () => new vscode.Disposable(() => {}),
      stat: () => ({ type: vscode.FileType.File, ctime: 0, mtime: bytes.length, size: bytes.length }),
      readFile: () => bytes,
      readDirectory: () => [],
      ...Object.fromEntries(
        ['createDirectory', 'writeFile', 'delete', 'rename'].map((name) => [name, assert.fail]),
      ),
    };
    const provider = vscode.workspace.registerFileSystemProvider('memory', files, { isReadonly: true });
    const tree = await train(vscode.Uri.parse('memory:/data/heart.csv'));
    bytes = Buffer.from(`${sample('heart.csv')}Male,No,30,No\n`);
    await executeCommand('decisionTree.retrain', tree.uri);
    assert.equal(modelOf(tree).training.data.path, 'memory:/data/heart.csv');
    assert.equal(modelOf(tree).training.data.rows, 8);
    provider.dispose();
  });

  it('keeps its target when a column is added, and is refused when the target is gone', async () => {
    const csv = write('target.csv', 'x,y\n1,a\n2,a\n8,b\n9,b\n');
    const tree = await train(csv);
    tree.edit(tree.text.replace('"options": {"target":"y"}', '"options": {}'));
    assert.deepEqual(modelOf(tree).training.options, {});
    fs.writeFileSync(csv.fsPath, 'x,y,z\n1,a,p\n2,a,q\n8,b,p\n9,b,q\n');
    await executeCommand('decisionTree.retrain', tree.uri);
    assert.deepEqual([modelOf(tree).target, modelOf(tree).columns.length], ['y', 3]);
    fs.writeFileSync(csv.fsPath, read(csv).replace('y', 'renamed'));
    const { createQuickPick } = vscode.window;
    let list;
    await answering({ createQuickPick: () => (list = createQuickPick()) }, async () => {
      const ended = executeCommand('decisionTree.retrainWithOptions', tree.uri);
      await eventually(() => list?.items.length);
      assert.match(list.items[0].detail, /Target: .* has no column "y"/);
      list.hide();
      await ended;
    });
  });

  it('keeps one worker for an open tree, and none of its helpers', async () => {
    await train(write('helped.csv', noise(20_000)));
    await eventually(() => workerCount() === 1);
  });
});

describe('in mid-run', () => {
  it('two trainings of one file give two equal trees', async () => {
    const csv = write('twice.csv', sample('heart.csv'));
    const { release, ended } = await heldAt('train', 'train', csv);
    const other = await train(csv);
    release();
    await ended;
    const { document } = await openTree(vscode.Uri.joinPath(csv, '../twice.dtree.json'));
    assert.notEqual(document, other);
    assert.equal(document.text, other.text);
  });

  for (const [what, disturb] of Object.entries({
    'closing the tree': closeAll,
    'deleting the CSV': (csv) => fs.rmSync(csv.fsPath),
    'emptying the CSV': (csv) => fs.truncateSync(csv.fsPath),
  })) {
    it(`${what} ends a retraining, which changes nothing`, async () => {
      const csv = write(`${what}.csv`, sample('heart.csv'));
      const tree = await train(csv);
      fs.appendFileSync(csv.fsPath, 'Male,No,30,No\n');
      const { release, ended } = await heldAt('train', 'retrain', tree.uri);
      await disturb(csv);
      release();
      await ended;
      assert.equal(modelOf(tree).training.data.rows, 7);
    });
  }

  it('an edit of the tree is not overwritten by a retraining begun before it', async () => {
    const tree = await train(write('edited.csv', sample('heart.csv')));
    const { release, ended } = await heldAt('train', 'retrain', tree.uri);
    tree.edit(tree.text.replace('{', '{ "remark": "mine",'));
    release();
    await ended;
    assert.equal(modelOf(tree).remark, 'mine');
  });
});

describe('cancelling', () => {
  for (const [command, stage] of [
    ['train', 'survey'],
    ['train', 'train'],
    ['retrain', 'train'],
    ['predictSelection', 'labelRows'],
    ['predictFile', 'predictFile'],
    ['evaluate', 'evaluate'],
    ['export', 'export'],
    ['debugTraining', 'debugTraining'],
  ]) {
    it(`${command} during ${stage} changes nothing, and the tree keeps its table`, async () => {
      const csv = write(`cancel ${command} ${stage}/heart.csv`, sample('heart.csv'));
      const tree = await train(csv);
      const text = tree.text;
      const onCsv = ['train', 'predictSelection'].includes(command);
      if (onCsv) await vscode.window.showTextDocument(csv);
      await cancelDuring(stage, command, onCsv ? csv : tree.uri);
      assert.equal(tree.text, text);
      assert.equal(treeTabs().length, 1);
      assert.deepEqual(fs.readdirSync(path.dirname(csv.fsPath)), ['heart.csv']);
      const open = await openTree(tree.uri);
      open.links.sourceOf = assert.fail;
      assert.equal((await open.search((api) => api.inspect([]))).rivals.length, 3);
      fs.appendFileSync(csv.fsPath, 'Male,No,30,No\n');
      await executeCommand('decisionTree.retrain', tree.uri);
      assert.equal(modelOf(tree).training.data.rows, 8);
    });
  }
});

describe('predicting', () => {
  async function predict(csv, ...selections) {
    const editor = await vscode.window.showTextDocument(csv);
    editor.selections = selections.map((ends) => new vscode.Selection(...ends));
    await executeCommand('decisionTree.predictSelection');
    return editor;
  }

  async function hoverAt(csv, line) {
    const hovers = await executeCommand('vscode.executeHoverProvider', csv, new vscode.Position(line, 0));
    return hovers[0]?.contents[0].value.replace(/[\\*]/g, '');
  }

  it('widens each selection to whole records, in a file with other columns', async () => {
    await train(write('train.csv', 'size,y\n1,small\n2,small\n8,big\n9,big\n'));
    const csv = write('new.csv', 'note,size\n"two\nlines",1\nskipped,1\nlast,9\n');
    await predict(csv, [2, 1, 2, 2], [4, 0, 4, 0]);
    assert.match(await hoverAt(csv, 1), /^y: small \(100%\).*size ≤ 5.*size above 5 makes it big/s);
    assert.equal(await hoverAt(csv, 3), undefined);
    assert.match(await hoverAt(csv, 4), /^y: big/);
  });

  it('writes a whole file beside its input, in its dialect', async () => {
    const tree = await train(write('whole/train.csv', 'size,y\n1,small\n2,small\n8,big\n9,big\n'));
    const input = write('whole/new.csv', 'note;size\r\n"a;b";1\r\nc;9\r\n');
    const dialogs = {
      showQuickPick: async (items, { canPickMany }) => (canPickMany ? [items[0]] : { uri: input }),
      showSaveDialog: async ({ defaultUri }) => defaultUri,
    };
    await answering(dialogs, () => executeCommand('decisionTree.predictFile', tree.uri));
    assert.equal(
      read(uriOf('whole/new.predictions.csv')),
      'note;size;prediction;confidence;segment\r\n"a;b";1;small;1;S1\r\nc;9;big;1;S2\r\n',
    );
  });

  it('keeps the tree out of preview when it moves it into sight', async () => {
    const csv = write('aside.csv', sample('heart.csv'));
    await train(csv);
    await predict(csv, [1, 0, 1, 0]);
    await eventually(
      () => String(treeTabs().map((tab) => [tab.group.viewColumn, tab.isPreview])) === '2,false',
    );
  });

  it('asks for the lines of a CSV in another editor, and says why', async () => {
    const csv = write('grid.csv', sample('heart.csv'));
    await train(csv);
    await executeCommand('vscode.openWith', csv, 'imagePreview.previewEditor');
    let asked;
    await answering({ showInputBox: async ({ prompt }) => ((asked = prompt), '2') }, () =>
      executeCommand('decisionTree.predictSelection'),
    );
    assert.match(asked, /^Only a text editor/);
    assert.match(vscode.window.activeTextEditor.document.getText(), /^Line 2: No/);
  });

  it('gives a mean with the spread of its leaf', async () => {
    const csv = write('spread.csv', 'size,y\n1,0.5\n1,2.5\n9,10.5\n9,16.5\n');
    await train(csv);
    await predict(csv, [3, 0, 3, 0]);
    assert.match(await hoverAt(csv, 3), /^y: 13\.5 ± 3\s+Actual: 10\.5/);
  });

  it('uses the last tree that fits, and forgets when the rows change', async () => {
    const heart = write('fits/heart.csv', sample('heart.csv'));
    await train(heart);
    await train(write('fits/fruit.csv', sample('fruit.csv')));
    const { document } = await predict(heart, [1, 0, 1, 0]);
    assert.match(await hoverAt(heart, 1), /^HeartDisease: No/);
    await insert(document, 1, 'Male,Yes,70,Yes\n');
    assert.equal(await hoverAt(heart, 1), undefined);
  });
});

describe('diagnostics', () => {
  const rows = Array.from({ length: 300 }, (_, row) => {
    const left = (row * 37) % 101 < 45;
    return `${(row * 53) % 47},${(row * 29) % 13},${left ? 'paid' : 'unpaid'},${left ? 'left' : 'stayed'}\n`;
  });
  const leaky = `age,visits,refund,outcome\n${rows.join('')}`;
  const leakIn = (csv) => vscode.languages.getDiagnostics(csv).find(({ code }) => code === 'leakage');

  it('mark a leak at its header, and the quick fix retrains without it', async () => {
    const csv = write('leaky.csv', leaky);
    const tree = await train(csv);
    const { range } = await eventually(() => leakIn(csv));
    assert.equal((await vscode.workspace.openTextDocument(csv)).getText(range), 'refund');
    const [{ command }] = await executeCommand('vscode.executeCodeActionProvider', csv, range);
    await executeCommand(command.command, ...command.arguments);
    assert.deepEqual(modelOf(tree).training.options.ignore, ['refund']);
    assert.equal(leakIn(csv), undefined);
  });

  it('stay when a second tree, without the leak, is trained on the file', async () => {
    const csv = write('second.csv', leaky);
    const [first, second] = [await train(csv), await train(csv)];
    const source = (names) => eventually(() => leakIn(csv)?.source === names);
    await source('second-2.dtree.json, second.dtree.json');
    await executeCommand('decisionTree.leaveOut', second.uri.toString(), 'refund');
    await source('second.dtree.json');
    const actions = await executeCommand('vscode.executeCodeActionProvider', csv, leakIn(csv).range);
    assert.deepEqual(
      actions.map(({ command }) => command.arguments),
      [[first.uri.toString(), 'refund']],
    );
  });

  it('clear when the file is edited, return when it is reverted, and go with the tree', async () => {
    const csv = write('stale.csv', leaky);
    await train(csv);
    await eventually(() => leakIn(csv));
    const { document } = await vscode.window.showTextDocument(csv);
    await insert(document, 1, '1,1,paid,left\n');
    await eventually(() => !leakIn(csv));
    await executeCommand('workbench.action.files.revert');
    await eventually(() => leakIn(csv));
    await closeAll();
    await eventually(() => !leakIn(csv));
  });
});
