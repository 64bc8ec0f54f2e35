import { expect, test } from 'vitest';
import { classImpurity } from '../../../src/learn/grow/summarize';
import { evaluateFile } from '../../../src/tasks/evaluate';
import { dataFile, dataText, trainAndReopen } from './files';
import { leavesOf, nodesOf, PLAIN } from './tables';

const open = (name, options) => trainAndReopen(dataFile(`textbook/${name}`), { ...PLAIN, ...options });
const about = (value) => expect.closeTo(value, 3);
const figuresOf = (rivals, figure) =>
  Object.fromEntries([...rivals].map(([name, rival]) => [name, figure(rival)]));

test('running, ID3', async () => {
  const { model, tree, root, nameOf, rivalsAt } = await open('running.csv', { algorithm: 'id3' });
  expect(root.impurity).toEqual(about(0.985));
  expect(figuresOf(rivalsAt([]), ({ gain }) => gain)).toEqual({
    Weather: about(0.592),
    Temperature: about(0.522),
    Wind: about(0.306),
  });
  expect(nameOf(root)).toBe('Weather');
  const branches = root.split.groups.map(([level], branch) => [
    model.columns[0].levels[level],
    nodesOf(model)[tree.child(0, branch)].impurity,
  ]);
  expect(Object.fromEntries(branches)).toEqual({ Sunny: about(0.918), Cloudy: 0, Rainy: 0 });
});

test('Day fools ID3', async () => {
  const { model, root, nameOf } = await open('running-with-day.csv', { algorithm: 'id3', include: ['Day'] });
  expect([nameOf(root), root.gain]).toEqual(['Day', about(0.985)]);
  expect(leavesOf(model).map(({ samples }) => samples)).toEqual([1, 1, 1, 1, 1, 1, 1]);
});

test('Day does not fool C4.5', async () => {
  const { root, nameOf, rivalsAt } = await open('running-with-day.csv', {
    algorithm: 'c45',
    include: ['Day'],
  });
  expect(nameOf(root)).toBe('Weather');
  expect(figuresOf(rivalsAt([]), ({ ratio }) => ratio.gainRatio)).toEqual({
    Day: about(0.351),
    Weather: about(0.38),
    Temperature: about(0.378),
    Wind: about(0.197),
  });
  expect(rivalsAt([]).get('Day').ruledOut).toBe('too-few-rows');
});

test('by default Day is left out as an identifier', async () => {
  const { model } = await trainAndReopen(dataFile('textbook/running-with-day.csv'), {});
  expect(model.columns[0]).toMatchObject({
    name: 'Day',
    used: false,
    reason: expect.stringMatching(/identifier/i),
  });
});

test('heart, CART', async () => {
  const { model, tree, root, nameOf, rivalsAt, inspector } = await open('heart.csv', { criterion: 'gini' });
  expect([nameOf(root), root.impurity - root.gain, root.gain]).toEqual([
    'Angina',
    about(0.214),
    about(0.276),
  ]);
  const age = rivalsAt([]).get('Age');
  expect([age.split.threshold, root.impurity - age.gain]).toEqual([58.5, about(0.229)]);
  expect(inspector.picture(model, [], age.column).curve[0][0]).toBe(39.5);
  const yes = nodesOf(model)[tree.child(0, 0)];
  expect([yes.impurity, nameOf(yes), yes.split.threshold, yes.gain]).toEqual([0.375, 'Age', 41, 0.375]);
  expect(yes.impurity - rivalsAt([0]).get('Sex').gain).toBe(0.25);
  expect(leavesOf(model)).toHaveLength(3);
});

test('fruit, CART', async () => {
  const { model, root, rivalsAt } = await open('fruit.csv', { criterion: 'gini' });
  expect([root.impurity, root.gain]).toEqual([about(0.64), about(0.373)]);
  expect(rivalsAt([]).get('Color')).toMatchObject({ standing: 'best', split: { groups: [[0, 1], [2]] } });
  expect(rivalsAt([]).get('Diameter')).toMatchObject({ standing: 'tie', split: { threshold: 2 } });
  expect(leavesOf(model).filter(({ impurity }) => impurity > 0)).toMatchObject([
    { samples: 2, stop: { reason: 'inseparable' } },
  ]);
});

test('iris, CART with entropy to depth 3', async () => {
  const { model, root, nameOf, rivalsAt } = await open('iris-train.csv', {
    criterion: 'entropy',
    maxDepth: 3,
  });
  expect([root.samples, root.impurity, nameOf(root), root.split.threshold]).toEqual([
    105,
    about(1.58),
    'petal_length',
    2.45,
  ]);
  expect(rivalsAt([]).get('petal_width')).toMatchObject({ standing: 'tie', split: { threshold: 0.8 } });
  expect(leavesOf(model)).toHaveLength(5);
  const { evaluation } = await evaluateFile(dataFile('textbook/iris-test.csv'), model);
  expect([44 / 45, 1]).toContain(evaluation.score.value);
});

test("Quinlan's weather, ID3", async () => {
  // The table of Quinlan, "Induction of Decision Trees" (1986).
  const text = `outlook,temperature,humidity,windy,play
    sunny,hot,high,false,no;sunny,hot,high,true,no;overcast,hot,high,false,yes;rain,mild,high,false,yes
    rain,cool,normal,false,yes;rain,cool,normal,true,no;overcast,cool,normal,true,yes;sunny,mild,high,false,no
    sunny,cool,normal,false,yes;rain,mild,normal,false,yes;sunny,mild,normal,true,yes
    overcast,mild,high,true,yes;overcast,hot,normal,false,yes;rain,mild,high,true,no`.replace(
    /;|\n +/g,
    '\n',
  );
  const { model, root, rivalsAt } = await trainAndReopen({ name: 'weather.csv', text }, { algorithm: 'id3' });
  expect(root.impurity).toEqual(about(0.94));
  expect(figuresOf(rivalsAt([]), ({ gain }) => gain)).toEqual({
    outlook: about(0.247),
    humidity: about(0.152),
    windy: about(0.048),
    temperature: about(0.029),
  });
  expect(leavesOf(model)).toHaveLength(5);
});

test("iris, C4.5, as Weka's J48", async () => {
  const text = dataText('textbook/iris-train.csv') + dataText('textbook/iris-test.csv').replace(/.*\n/, '');
  const { model, nameOf } = await trainAndReopen({ name: 'iris.csv', text }, { algorithm: 'c45' });
  expect(
    nodesOf(model)
      .filter(({ split }) => split)
      .map((node) => `${nameOf(node)} ${node.split.threshold}`),
  ).toEqual(['petal_width 0.6', 'petal_width 1.7', 'petal_length 4.9', 'petal_width 1.5']);
  expect(leavesOf(model).map(({ samples }) => samples)).toEqual([50, 48, 3, 3, 46]);
});

test('two even classes', () => {
  expect(['gini', 'entropy', 'error'].map((criterion) => classImpurity(criterion, [5, 5]))).toEqual([
    0.5, 1, 0.5,
  ]);
});
