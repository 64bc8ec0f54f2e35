import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { openVsCode, testData } from './harness.mjs';

const heart = readFileSync(testData('textbook/heart.csv'));
let vscode;
beforeAll(async () => {
  vscode = await openVsCode({
    copy: [
      'media/samples/iris.csv',
      ...['heart', 'running', 'iris-train', 'iris-test'].map((name) => testData(`textbook/${name}.csv`)),
    ],
    files: {
      'kept.csv': heart,
      'gone.csv': heart,
      'taken.csv': heart,
      'closed.csv': heart,
      'declined.csv': heart,
      'split.csv': heart,
      'text.csv': heart,
      'typed.csv': heart,
      'cleaned.csv': heart,
      'wide.csv': `Age,Angina,note\n${[30, 70].map((age) => `${age},Yes,${'x'.repeat(400)}\n`).join('')}`,
      'changed.csv': heart,
      'newer.dtree.json': '{ "formatVersion": 99 }',
      'cut.dtree.json': '{ "formatVersion": 1, "nodes": [',
      'new.tsv': 'age\tangina\tsex\n30\tYes\tMale\n70\tYes\tMale\n70\tMaybe\tMale\n',
      'ageless.csv': 'Sex,Angina\nMale,Yes\n',
      'empty.csv': '',
      'latin.csv': Buffer.from('x,y\n1,thé\n2,thé\n3,café\n4,café\n', 'latin1'),
      'signs.csv': 'x,$(bug) [a](command:b)\n1,**p**\n2,**p**\n3,<q>\n4,<q>\n',
    },
  });
});
afterEach(async ({ task }) => {
  if (task.result?.state === 'fail') await vscode.screenshot(task.name.replace(/\W+/g, '-'));
  await vscode.reset();
});
afterAll(() => vscode?.close());

const nodes = () => vscode.view.locator('g.node');
const nodeCount = () => expect.poll(() => nodes().count());
const hover = () => vscode.page.locator('.monaco-hover:visible');
const read = (name) => readFileSync(vscode.path(name), 'utf8');
const written = (name) => expect.poll(() => existsSync(vscode.path(name)) && read(name));

describe('train', () => {
  test('right-click iris, hover the root, and predict rows', async () => {
    const files = readdirSync(vscode.folder);
    await vscode.train('iris.csv');
    await nodes().first().hover();
    // Entropy is log₂ 3. Setosa comes off pure, and the other 100 rows have 1 bit: the gain is log₂ 3 - 2/3.
    await expect
      .poll(() => vscode.view.getByRole('tooltip').innerText())
      .toMatch(/150.*Entropy\s+1\.585.*Gain\s+0\.918/s);

    await vscode.selectLines('iris.csv', 50, 53);
    await vscode.command('Decision Tree: Predict selected rows');
    await expect
      .poll(async () => (await vscode.predictions()).map((label) => label.split(' ')[0]))
      .toEqual(['setosa', 'setosa', 'versicolor', 'versicolor']);
    await vscode.hoverLine('5.3,3.7,1.5,0.2,setosa');
    await expect.poll(() => hover().innerText()).toMatch(/species: setosa.*Rule: petal.*Smallest change/s);
    await expect.poll(() => vscode.view.locator('g.node.is-lit').count()).toBe(2);
    await expect.poll(() => vscode.tab('iris.dtree.json').count()).toBe(1);
    expect(readdirSync(vscode.folder)).toEqual(files);
  });

  test('the options refuse a senseless combination, and are remembered', async () => {
    const open = () =>
      vscode.contextMenu(vscode.explorerItem('running.csv'), 'Train decision tree with options...');
    await open();
    await vscode.setOption('Algorithm', 'id3');
    await vscode.setOption('Criterion', 'variance');
    await vscode.quickInput.getByText('ID3 cannot split by variance').waitFor();
    await vscode.setOption('Criterion', 'Default');
    await vscode.item('Train').waitFor();
    await vscode.input.press('Enter');
    await nodes().first().hover();
    await expect
      .poll(() => vscode.view.getByRole('tooltip').innerText())
      .toMatch(/Entropy\s+0\.985.*0\.592/s);
    await open();
    await vscode.quickInput.getByText('Algorithm: id3').waitFor();
  });

  test('a file that cannot be read is refused with the cause', async () => {
    await vscode.contextMenu(vscode.explorerItem('empty.csv'), 'Train decision tree');
    await vscode.notification(/empty\.csv.*empty/).waitFor();
  });

  test('bytes that do not decode lead to a choice of encoding', async () => {
    await vscode.contextMenu(vscode.explorerItem('latin.csv'), 'Train decision tree');
    await vscode.pick('windows-1252');
    await vscode.item('y').click();
    await nodes().filter({ hasText: 'café' }).first().waitFor();
  });

  test('names and labels stay text in the picker and the hover', async () => {
    await vscode.contextMenu(vscode.explorerItem('signs.csv'), 'Train decision tree');
    await vscode.quickInput.getByText('(bug) [a]').click();
    await nodeCount().toBe(3);
    await vscode.selectLines('signs.csv', 2);
    await vscode.command('Decision Tree: Predict selected rows');
    await expect.poll(() => vscode.predictions()).toEqual(['**p** (100%)']);
    await vscode.hoverLine('1,**p**');
    await expect.poll(() => hover().innerText()).toContain('$(bug) [a](command:b): **p** (100%)');
  });

  test('a sample opens, trains, and is saved where the user says', async () => {
    await vscode.command('Decision Tree: Open sample...');
    await vscode.pick('penguins.csv');
    await vscode.notification('penguins.csv').getByRole('button', { name: 'Train decision tree' }).click();
    await vscode.pick('species');
    await nodes().filter({ hasText: 'Gentoo' }).first().waitFor();
    await vscode.command('File: Save');
    await vscode.saveAs('Save As', 'penguins.dtree.json');
    await written('penguins.dtree.json').toContain('samples/penguins.csv');
  });
});

describe('start', () => {
  test('the walkthrough opens', async () => {
    await vscode.command('Welcome: Open Walkthrough...');
    await vscode.pick('Get started with decision trees');
    const picture = vscode.page.getByAltText('A tree that tells three iris species apart');
    await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  });
});

describe('predict', () => {
  test('rows of another file, with a note on an unseen value', async () => {
    await vscode.train('heart.csv');
    await vscode.selectLines('new.tsv', 2, 4);
    await vscode.command('Decision Tree: Predict selected rows');
    await expect
      .poll(() => vscode.predictions())
      .toEqual(['No (100%)', 'Yes (100%)', expect.stringMatching(/\*$/)]);
    await vscode.hoverLine('Maybe');
    await expect.poll(() => hover().innerText()).toContain('Angina is "Maybe", unseen in training');
    await vscode.command('Decision Tree: Clear predictions');
    await expect.poll(() => vscode.predictions()).toEqual([]);
  });

  test('the first match in the palette predicts wide rows, with the answers in sight', async () => {
    await vscode.train('heart.csv');
    await vscode.selectLines('wide.csv', 2, 3);
    await vscode.until(vscode.input, () => vscode.page.keyboard.press('F1'));
    await vscode.input.fill('>Predict selected rows');
    await expect
      .poll(() => vscode.quickInput.locator('.monaco-list-row.focused').innerText())
      .toContain('Predict selected rows');
    await vscode.input.press('Enter');
    await expect.poll(() => vscode.predictions()).toEqual(['No (100%)', 'Yes (100%)']);
    await expect
      .poll(() => vscode.page.locator('.lines-content').evaluate((lines) => lines.style.left))
      .toBe('0px');
  });

  test('a listed row is found after the one above it is deleted', async () => {
    await vscode.train('cleaned.csv');
    await nodes().first().click();
    await vscode.view.getByText('Rows', { exact: true }).first().click();
    const goTo = async (line, now) => {
      await vscode.view.getByRole('button', { name: `Go to line ${line}`, exact: true }).click();
      await vscode.page.locator('.statusbar').getByText(`Ln ${now},`).waitFor();
    };
    await goTo(3, 3);
    await vscode.command('Delete Line');
    await goTo(5, 4);
    await vscode.view.getByRole('button', { name: 'Go to line 3', exact: true }).click();
    await vscode.notification('changed or deleted').waitFor();
  });

  test('a missing column is named', async () => {
    await vscode.train('heart.csv');
    await vscode.selectLines('ageless.csv', 2);
    await vscode.command('Decision Tree: Predict selected rows');
    await vscode.notification('needs the column "Age"').waitFor();
  });

  test('a whole file, in its own dialect', async () => {
    await vscode.train('heart.csv');
    await vscode.command('Decision Tree: Predict file...');
    await vscode.pick('new.tsv');
    await vscode.item('Segment').waitFor();
    await vscode.page.keyboard.press('Enter');
    await vscode.saveAs('Save the predictions', 'new.predictions.tsv');
    await written('new.predictions.tsv').toMatch(/\n30\tYes\tMale\tNo\t.*\n70\tYes\tMale\tYes\t/);
    await expect.poll(() => readdirSync(vscode.folder).filter((name) => name.startsWith('.'))).toEqual([]);
  });

  test('a file is evaluated', async () => {
    // Any tree calls the first two setosa and the last two virginica, so one of these labels is missed.
    const rows = [
      '5,3.5,1.1,0.1,setosa',
      '5,3.6,1.1,0.1,versicolor',
      '7.5,3,6.8,2.4,virginica',
      '7.5,3.1,6.8,2.4,virginica',
    ];
    writeFileSync(
      `${vscode.folder}/four.csv`,
      ['sepal_length,sepal_width,petal_length,petal_width,species', ...rows].join('\n'),
    );
    await vscode.train('iris-train.csv');
    await vscode.command('Decision Tree: Evaluate on file...');
    await vscode.pick('four.csv');
    await expect
      .poll(() => vscode.view.getByRole('region', { name: 'Score' }).innerText())
      .toMatch(/four\.csv[^]*75% accuracy\s+baseline 50%/);
    await vscode.view.getByText('4 held out').first().waitFor();
  });
});

describe('export', () => {
  test('copies code, and saves a PNG and a report', async () => {
    await vscode.train('heart.csv');
    const choose = async (...labels) => {
      await vscode.command('Decision Tree: Export tree...');
      for (const label of labels) await vscode.pick(label);
    };
    await choose('Python', 'Copy');
    await vscode.notification('Copied').waitFor();
    expect(await vscode.clipboard()).toContain('def predict(');
    await choose('SQL', 'MySQL and MariaDB', 'Add segments and probabilities...', 'Copy');
    await expect
      .poll(() => vscode.clipboard())
      .toMatch(/JSON_TABLE[^]*AS segment,[^]*AS `probability of Yes`/);
    await choose('PNG');
    await vscode.saveAs('Save as PNG', 'heart.png');
    await written('heart.png').toMatch(/^.PNG\r\n/);
    await choose('HTML report', 'Save to a file...');
    await vscode.saveAs('Save as HTML report', 'heart.html');
    await written('heart.html').toContain('Decision tree for HeartDisease');
  });
});

describe('keep', () => {
  const pruneRoot = async () => {
    await nodes().first().click();
    await vscode.view.getByRole('button', { name: 'Prune here' }).click();
    await nodeCount().toBe(1);
  };
  const unsaved = (name) => vscode.tab(`${name}.dtree.json`).and(vscode.page.locator('.dirty'));
  const saved = async (name) => {
    await expect.poll(() => vscode.tab(`${name}.dtree.json`).count()).toBe(1);
    await unsaved(name).waitFor({ state: 'detached' });
  };
  const save = async (name) => {
    await vscode.command('File: Save');
    await written(`${name}.dtree.json`).toContain('"trees"');
    await saved(name);
    await nodeCount().toBe(5);
  };

  test('an edit is undone, and Retrain says what changed', async () => {
    await vscode.train('heart.csv');
    await pruneRoot();
    await vscode.command('Undo');
    await nodeCount().toBe(5);
    await pruneRoot();
    await vscode.command('Decision Tree: Retrain without edits');
    await vscode.view.getByText('3 leaves (was 1)').waitFor();
    await nodeCount().toBe(5);
  });

  test('closing a new tree asks, and can save it', async () => {
    for (const answer of ["Don't Save", 'Save']) {
      await vscode.train('closed.csv');
      expect(existsSync(vscode.path('closed.dtree.json'))).toBe(false);
      await unsaved('closed').waitFor();
      await vscode.command('View: Close Editor');
      await vscode.dialog.getByRole('button', { name: answer, exact: true }).click();
      await vscode.tab('closed.dtree.json').waitFor({ state: 'detached' });
    }
    await written('closed.dtree.json').toContain('"path":"closed.csv"');
  });

  test('Revert File goes back to the tree as it was trained, and closing still asks', async () => {
    await vscode.train('heart.csv');
    await pruneRoot();
    await vscode.command('File: Revert File');
    await nodeCount().toBe(5);
    await vscode.tab('heart.dtree.json').click();
    await unsaved('heart').waitFor();
    await vscode.command('View: Close Editor');
    await vscode.dialog.getByRole('button', { name: "Don't Save" }).click();
    await vscode.tab('heart.dtree.json').waitFor({ state: 'detached' });
  });

  test.each(['Save', 'Save As...'])('the first %s keeps the selection, and Undo', async (command) => {
    const name = command === 'Save' ? 'split' : 'elsewhere';
    await vscode.train('split.csv');
    await pruneRoot();
    await vscode.command(`File: ${command}`);
    if (command !== 'Save') await vscode.saveAs('Save As', `${name}.dtree.json`);
    await written(`${name}.dtree.json`).toContain('"trees"');
    await saved(name);
    await vscode.view.locator('g.node.is-selected').waitFor();
    await vscode.command('Undo');
    await nodeCount().toBe(5);
    await unsaved(name).waitFor();
    rmSync(vscode.path(`${name}.dtree.json`));
  });

  test('declining to overwrite a file, while closing, keeps the tree and shows no error', async () => {
    await vscode.train('taken.csv');
    writeFileSync(vscode.path('taken.dtree.json'), 'mine');
    await vscode.command('View: Close Editor');
    await vscode.dialog.getByRole('button', { name: 'Save', exact: true }).click();
    await vscode.dialog.filter({ hasText: 'already exists' }).getByRole('button', { name: 'Cancel' }).click();
    await pruneRoot();
    expect(await vscode.notification('').count()).toBe(0);
    expect(read('taken.dtree.json')).toBe('mine');
  });

  test('Save As never replaces the CSV, and gives a bare name its ending', async () => {
    await vscode.train('declined.csv');
    await vscode.command('File: Save As...');
    await vscode.answer('Save As', vscode.path('declined.csv'));
    await vscode.quickInput.getByText('Are you sure you want to overwrite it').waitFor();
    await vscode.page.keyboard.press('Enter');
    await vscode.notification('never overwritten').waitFor();
    expect(read('declined.csv')).toBe(heart.toString());
    await vscode.command('Notifications: Clear All Notifications');
    await vscode.command('File: Save As...');
    await vscode.saveAs('Save As', 'bare');
    await saved('bare');
    await vscode.tab('declined.dtree.json').waitFor({ state: 'detached' });
    await pruneRoot();
    expect(await vscode.notification('').count()).toBe(0);
  });

  test('"Open as tree" leads back from the text', async () => {
    await vscode.train('text.csv');
    await save('text');
    await vscode.command('View: Reopen Editor With...');
    await vscode.pick('Text Editor');
    await vscode.page.locator('.view-line').getByText('classification').waitFor();
    await vscode.page.getByRole('button', { name: 'Open as tree' }).click();
    await nodeCount().toBe(5);
  });

  test('the text is checked against the schema, and the tree follows it', async () => {
    await vscode.train('typed.csv');
    await save('typed');
    await vscode.command('Decision Tree: Open tree as text');
    await vscode.page.locator('.view-line').getByText('classification').dblclick();
    await vscode.page.keyboard.insertText('guessing');
    await vscode.view.getByText('This tree file is damaged: task').waitFor();
    await vscode.page.locator('.monaco-editor .squiggly-warning').first().waitFor();
    await vscode.command('Undo');
    await nodeCount().toBe(5);
  });

  test('two views of one tree stay in step, and are saved as one', async () => {
    await vscode.train('split.csv');
    await vscode.command('View: Split Editor Right');
    const second = vscode.viewAt(1).locator('g.node');
    await expect.poll(() => second.count()).toBe(5);
    await pruneRoot();
    await expect.poll(() => second.count()).toBe(1);
    await vscode.command('File: Save');
    await written('split.dtree.json').toContain('"trees"');
    await expect.poll(() => vscode.tab('split.dtree.json').count()).toBe(2);
    expect(JSON.parse(read('split.dtree.json')).trees[0]).toHaveLength(1);
  });

  test('an unsaved tree survives a reload, and so does an edit of it', async () => {
    await vscode.train('heart.csv');
    await vscode.reload();
    await nodeCount().toBe(5);
    await pruneRoot();
    await vscode.reload();
    await nodeCount().toBe(1);
    await unsaved('heart').waitFor();
    expect(await vscode.tab('heart.dtree.json').count()).toBe(1);
  });

  test('Save As in another folder keeps the way to the CSV', async () => {
    await vscode.train('kept.csv');
    await save('kept');
    expect(JSON.parse(read('kept.dtree.json')).training.data.path).toBe('kept.csv');
    mkdirSync(vscode.path('models'));
    await vscode.command('File: Save As...');
    await vscode.saveAs('Save As', 'models/copy.dtree.json');
    await written('models/copy.dtree.json').toContain('"path":"../kept.csv"');
    await vscode.tab('copy.dtree.json').first().waitFor();
    await pruneRoot();
  });

  test('so does the first save of a new tree', async () => {
    mkdirSync(vscode.path('first'));
    await vscode.train('heart.csv');
    await vscode.command('File: Save As...');
    await vscode.saveAs('Save As', 'first/heart.dtree.json');
    await written('first/heart.dtree.json').toContain('"path":"../heart.csv"');
    await saved('heart');
  });

  test('a saved tree draws and predicts without its CSV, which can be located', async () => {
    await vscode.train('gone.csv');
    await save('gone');
    await vscode.reset();
    renameSync(vscode.path('gone.csv'), vscode.path('moved.csv'));
    await vscode.selectLines('new.tsv', 3);
    await vscode.command('Decision Tree: Predict selected rows');
    await vscode.pick('gone.dtree.json');
    await expect.poll(() => vscode.predictions()).toEqual(['Yes (100%)']);
    await nodes().first().click();
    await vscode.view.getByText('gone.csv cannot be found').first().waitFor();
    await vscode.view.getByRole('button', { name: 'Locate the file' }).first().click();
    await vscode.pick('moved.csv');
    await vscode.view.getByText('gone.csv cannot be found').first().waitFor({ state: 'detached' });
    await vscode.view.getByText('0.276').first().waitFor();
  });

  test("a changed CSV gives no figures as the tree's, and offers to retrain", async () => {
    await vscode.train('changed.csv');
    writeFileSync(vscode.path('changed.csv'), 'Sex,Angina,Age,HeartDisease\nMale,Yes,1,Yes\nMale,No,1,No\n');
    await nodes().first().click();
    const notice = vscode.view.getByRole('alert').filter({ hasText: 'changed.csv has changed' }).first();
    await notice.getByRole('button', { name: 'Retrain' }).click();
    await vscode.view.getByText('2 leaves (was 3)').waitFor();
  });

  test.each([
    ['newer', 'newer version'],
    ['cut', 'not valid JSON'],
  ])('a %s file gets a message and is left untouched', async (name, message) => {
    const text = read(`${name}.dtree.json`);
    await vscode.open(`${name}.dtree.json`);
    await vscode.view.getByText(message).waitFor();
    await vscode.command('Decision Tree: Retrain');
    await vscode.notification(message).waitFor();
    expect(read(`${name}.dtree.json`)).toBe(text);
  });
});
