import { expect, it } from 'vitest';
import { parseModel } from '../../../src/model/file/read';
import { nodesOf } from '../engine/tables';
import { dice } from '../export/randomModels';
import { dataFile, debug } from './client';

const nodesIn = ({ modelText }) => nodesOf(parseModel(modelText));
const FULL = { prune: 'none', score: 'none' };
/** A perfect tree of depth 3: lines 2 and 9 are the root's branches, and 3, 6, 10 and 13 theirs. */
const EIGHT = `a,b,c,y\n${Array.from({ length: 8 }, (_, y) => `${y >> 2},${(y >> 1) & 1},${y & 1},${y}.5`).join('\n')}`;
const eight = (options = {}) =>
  debug(EIGHT, { ...FULL, target: 'y', task: 'regression', numeric: ['a', 'b', 'c'], ...options });

function noisy(seed, rows) {
  const { below, pick } = dice(seed);
  const lines = Array.from({ length: rows }, () => {
    const [a, b, c] = [below(50), below(50), pick(['p', 'q', 'r'])];
    const y = below(4) === 0 ? pick(['no', 'yes']) : a > 20 === (c === 'p') ? 'yes' : 'no';
    return [below(10) ? a : '', b, c, y].join();
  });
  return `a,b,c,y\n${lines.join('\n')}`;
}

it("shows the textbook's figures at the root, before it is split", async () => {
  const { client, entry, capabilities } = await debug(dataFile('textbook/running.csv'), { algorithm: 'id3' });
  expect(entry).toMatchObject({ reason: 'entry', line: 1 });
  expect(capabilities).toMatchObject({ supportsStepBack: true, supportsSetVariable: false });
  expect(Object.entries(await client.variables('Candidates'))).toEqual([
    ['Weather', expect.stringMatching(/^gain 0\.592, best/)],
    ['Temperature', expect.stringMatching(/^gain 0\.522/)],
    ['Wind', expect.stringMatching(/^gain 0\.306/)],
  ]);
  const [weather] = await client.expand(await client.scope('Candidates'));
  expect(await client.expand(weather.variablesReference)).toContainEqual(
    expect.objectContaining({ name: 'Weather is Sunny', value: '3 rows, Entropy 0.918' }),
  );
  expect((await client.variables('Node')).Entropy).toBe('0.985');
  expect(Object.keys(await client.variables('Rows'))).toEqual(
    [2, 3, 4, 5, 6, 7, 8].map((line) => `Line ${line}`),
  );
  expect(nodesIn(client.frame)).toHaveLength(1);
  await client.move('stepIn');
  expect(nodesIn(client.frame)).toHaveLength(4);
  expect(client.frame.current).toEqual([0]);
});

it('steps into, over, out and back', async () => {
  const { client } = await eight();
  expect(
    await client.lines('stepIn', 'stepIn', 'next', 'stepBack', 'stepBack', 'stepOut', 'stepOut'),
  ).toEqual([2, 3, 6, 5, 4, 6, 9]);
  expect(client.frames.map(({ name }) => name)).toEqual(['a > 0.5 (4 rows)', 'root (8 rows)']);
  expect((await client.move('next')).status).toBe('Finished');
  expect((await client.move('next')).reason).toBe('terminated');
});

it('stops at a breakpoint in either direction, and inside a step over', async () => {
  const { client } = await eight();
  await client.breakAt(4, 10);
  expect(await client.lines('next', 'continue', 'reverseContinue', 'reverseContinue')).toEqual([4, 10, 4, 1]);
});

it('draws as it plays, and can be paused and disconnected', async () => {
  const { client } = await eight();
  client.onRest = () => client.pictures.length === 3 && client.request('pause');
  expect(await client.move('continue')).toMatchObject({ reason: 'pause', line: 4 });
  expect(client.pictures.slice(0, 4).map(({ training }) => nodesIn(training).length)).toEqual([1, 3, 5, 7]);
  const drawn = client.pictures.length;
  client.onRest = () => client.request('disconnect');
  expect((await client.move('continue')).reason).toBe('terminated');
  expect(client.pictures).toHaveLength(drawn);
});

it('fades a branch with the figures that prune it, then removes it', async () => {
  const { client } = await eight({ prune: 'cost-complexity', ccpAlpha: 0.1 });
  expect((await client.move('next')).status).toBe('Pruning, decision 1 of 5');
  expect(await client.variables('Pruning')).toMatchObject({
    Decision: 'Prune to a leaf',
    'Saving per leaf': '0.0625',
    'Price of a leaf': '0.1',
  });
  expect(client.frame.faded).toEqual([client.frame.current]);
  expect(nodesIn(client.frame)).toHaveLength(15);
  await client.move('stepIn');
  expect(nodesIn(client.frame)).toHaveLength(13);
});

it.each([
  {},
  { algorithm: 'id3' },
  { algorithm: 'c45' },
  { algorithm: 'id3', prune: 'reduced-error' },
  { prune: 'early-stop' },
  { maxLeaves: 9 },
  { score: 'holdout', classWeight: 'balanced' },
])('ends with the very tree that training gives, and rewinds to the root: %j', async (options) => {
  for (const seed of [1, 2, 3]) {
    const { client, model } = await debug(noisy(seed, 300), { ...options, target: 'y' });
    const first = client.frame;
    await client.move('continue');
    expect(nodesIn(client.frame)).toEqual(nodesOf(model));
    for (const { training } of client.pictures.filter((picture) => picture.training.current)) {
      expect(parseModel(training.modelText).trees[0].find(training.current)).toBeDefined();
    }
    await client.move('restart');
    expect(client.frame).toEqual(first);
  }
});

it('follows C4.5 as it raises a branch, a step at a time, both ways', async () => {
  const { below, pick } = dice(1);
  const lines = Array.from({ length: 300 }, () =>
    Array.from({ length: 7 }, () => (below(4) ? pick(['p', 'q']) : 'r')).join(),
  );
  const options = { algorithm: 'c45', target: 'y', score: 'none' };
  const { client, model } = await debug(['a,b,c,d,e,f,y', ...lines].join('\n'), options);
  const forward = [];
  for (let stop = await client.move('next'); stop.status !== 'Finished'; stop = await client.move('stepIn')) {
    forward.push([client.frame, await client.variables('Node')]);
  }
  expect(forward.map(([{ caption }]) => caption)).toContainEqual(
    expect.stringContaining('Raise the largest branch'),
  );
  expect(nodesIn(client.frame)).toEqual(nodesOf(model));
  for (const step of forward.reverse()) {
    await client.move('stepBack');
    expect([client.frame, await client.variables('Node')]).toEqual(step);
  }
});

it('keeps the pictures of a large tree small until the last', async () => {
  const { client, model } = await debug(noisy(1, 30_000), { ...FULL, target: 'y' });
  await client.lines('next', 'stepBack');
  expect(client.frame.caption).toContain('drawn and counted as undecided leaves');
  expect(nodesIn(client.frame).length).toBeLessThan(3200);
  await client.move('next');
  expect(nodesIn(client.frame)).toHaveLength(nodesOf(model).length);
  expect(nodesOf(model).length).toBeGreaterThan(6000);
});
