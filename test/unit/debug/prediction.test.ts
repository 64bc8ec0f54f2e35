import { expect, it } from 'vitest';
import { dataFile, debug } from './client';

const FULL = { target: 'y', prune: 'none', score: 'none' };
const TRAINING =
  'size,colour,y\n1,red,small\n2,blue,small\n2,blue,small\n3,red,small\n3,red,small\n7,red,apple\n9,red,apple\n7,blue,plum\n';
const ROWS = 'colour,size,y\nred,8,apple\nblue,8,apple\nred,,small\ngreen,9,apple\nred,1,small\n';
const start = () => debug(TRAINING, FULL, ROWS);

it('shows the tree as an outline and stops at the root', async () => {
  const { outline, entry, capabilities } = await start();
  expect(outline.split('\n')).toEqual([
    'predict y:  # 8 rows',
    '  if size ≤ 5 → small  # 5 rows',
    '  else if size > 5:  # 3 rows',
    '    if colour is red → apple  # 2 rows',
    '    else if colour is blue → plum  # 1 row',
  ]);
  expect(entry).toEqual({ reason: 'entry', status: 'Line 2 (1 of 5)', line: 1 });
  expect(capabilities.exceptionBreakpointFilters.map(({ filter }) => filter)).toEqual([
    'wrong',
    'missing',
    'unseen',
  ]);
});

it('steps a row to its leaf, with its path as the call stack and lit in the tree', async () => {
  const { client } = await start();
  expect(await client.variables('Step')).toEqual({
    Test: 'size ≤ 5?',
    size: '8',
    Takes: 'size > 5',
    'From the cut': '3 above 5',
  });
  expect(await client.lines('next', 'stepIn')).toEqual([3, 4]);
  expect(client.frames.map(({ name }) => name)).toEqual(['→ apple (100%)', 'colour?', 'size ≤ 5?']);
  expect(client.pictures.at(-1)).toEqual({ paths: [[1, 0]] });
  expect(await client.variables('Step')).toEqual({
    Prediction: 'apple (100%)',
    Actual: 'apple',
    'Smallest change': 'size at or below 5 makes it small',
  });
  expect(await client.variables('Node', 1)).toMatchObject({
    Classes: '2 rows of apple and 1 of plum',
    'Gini impurity': '0.444',
    Rule: 'size > 5',
  });
  expect(await client.variables('Line in the file')).toEqual({ colour: 'red', size: '8', y: 'apple' });
  expect((await client.request('threads')).threads).toHaveLength(1);
});

it('steps out, back across rows, in reverse and from the start again', async () => {
  const { client } = await start();
  expect(await client.lines('stepOut', 'stepOut', 'stepOut', 'stepBack', 'stepBack', 'stepBack')).toEqual([
    4, 1, 5, 3, 1, 4,
  ]);
  await client.breakAt(3);
  expect(await client.move('reverseContinue')).toMatchObject({ reason: 'breakpoint', line: 3 });
  await client.lines('continue', 'next');
  expect(await client.move('restart')).toEqual({ reason: 'entry', status: 'Line 2 (1 of 5)', line: 1 });
});

it('continues to a breakpoint, then to the end, and then exits', async () => {
  const { client } = await start();
  await client.breakAt(5);
  const other = await client.request('setBreakpoints', {
    source: { path: 'other' },
    breakpoints: [{ line: 3 }],
  });
  expect(other.breakpoints[0].verified).toBe(false);
  expect(await client.move('continue')).toEqual({ reason: 'breakpoint', status: 'Line 3 (2 of 5)', line: 5 });
  expect(await client.move('continue')).toEqual({ reason: 'end', status: 'Line 6 (5 of 5)', line: 2 });
  expect(await client.move('continue')).toEqual({ reason: 'terminated' });
});

it.each([
  ['wrong', 'Line 3 (2 of 5)', 5, 'Predicted plum, but the row says apple.'],
  ['missing', 'Line 4 (3 of 5)', 1, 'size is missing'],
  ['unseen', 'Line 5 (4 of 5)', 3, 'colour is "green", unseen in training'],
])('stops on the filter %s, and on nothing else', async (filter, status, line, words) => {
  const { client } = await start();
  await client.request('setExceptionBreakpoints', { filters: [filter] });
  expect(await client.move('continue')).toEqual({ reason: 'exception', status, line });
  expect((await client.request('exceptionInfo')).description).toContain(words);
  expect((await client.move('continue')).reason).toBe('end');
});

it('takes the new path when a value is changed', async () => {
  const { client } = await start();
  expect((await client.set('colour', 'BLUE')).line).toBe(1);
  expect(await client.lines('next')).toEqual([3]);
  expect((await client.set('size', '5')).line).toBe(2);
  expect((await client.set('size', '5.01')).line).toBe(5);
  await client.set('colour', 'mauve');
  await client.set('size', 'missing');
  expect(await client.variables('Row')).toEqual({ size: 'missing', colour: 'mauve' });
});

it('reads typed values as the training file wrote them', async () => {
  const text =
    'size;at;y\n1,5;08:00;p\n-999;08:30;p\n2,5;08:00;q\n3,5;08:30;q\n3,5;10:00;r\n3,5;11:00;r\n3,5;11:00;r\n';
  const { client } = await debug(text, { ...FULL, missing: ['-999'] }, 'size,at\n3,9:45 AM\n');
  expect(await client.variables('Step')).toMatchObject({ at: '09:45', 'From the cut': '30m above 09:15' });
  await client.set('size', '2,100');
  expect((await client.variables('Row')).size).toBe('2.1');
  await client.set('size', '-999');
  expect((await client.variables('Row')).size).toBe('missing');
});

it('refuses what it cannot do, and carries on', async () => {
  const { client } = await start();
  await expect(client.set('size', 'big')).rejects.toThrow('"big" is not a number.');
  const fixed = { variablesReference: await client.scope('Node'), name: 'Gain', value: '1' };
  await expect(client.request('setVariable', fixed)).rejects.toThrow(/Only the row/);
  await expect(client.request('evaluate', { expression: 'nothing', frameId: 1 })).rejects.toThrow(
    /not the name/,
  );
  await expect(client.request('constructor')).rejects.toThrow(/has no/);
  expect((await client.request('evaluate', { expression: 'Colour', frameId: 1 })).result).toBe('red');
  await expect(debug(TRAINING, FULL, 'size,colour\n')).rejects.toThrow(/row/);
});

it('visits every branch of a row that C4.5 spreads', async () => {
  const { client } = await debug(
    `x,y\n${'1,a\n'.repeat(6)}${'5,b\n'.repeat(2)}`,
    { ...FULL, algorithm: 'c45' },
    'x,y\n,b\n',
  );
  await client.move('next');
  expect(await client.variables('Step')).toEqual({ 'This leaf': 'a (100%)', 'Share of the row here': '75%' });
  await client.move('next');
  expect(await client.variables('Step')).toMatchObject({ Prediction: 'a (75%)', Actual: 'b (differs)' });
  expect(client.pictures.at(-1)).toEqual({ paths: [[0], [1]] });
});

it('pages the call stack of a very deep path', async () => {
  const text = dataFile('edge/deep_chain.csv');
  const [header, ...lines] = text.trim().split('\n');
  const { client, outline } = await debug(text, FULL, [header, lines[0], lines.at(-1)].join('\n'));
  expect(outline.length).toBeLessThan(3_000_000);
  const depths = [];
  for (const command of ['stepOut', 'continue']) {
    await client.move(command);
    const { stackFrames, totalFrames } = await client.request('stackTrace', { startFrame: 1, levels: 1 });
    expect(stackFrames).toEqual([client.frames[1]]);
    depths.push(totalFrames);
  }
  expect(Math.max(...depths)).toBe(12_000);
});

it('a new value and Restart each tell the client that its banner is stale, and Restart takes the value back', async () => {
  const { client } = await debug('x,y\n1,a\n2,a\n8,b\n9,b\n', {}, 'x,y\n9,a\n');
  await client.request('setExceptionBreakpoints', { filters: ['wrong'] });
  await client.move('continue');
  expect((await client.set('x', '8')).reason).toBe('exception');
  expect((await client.set('x', '1')).reason).toBe('step');
  await client.move('restart');
  expect(await client.variables('Row')).toEqual({ x: '9' });
  expect(
    client.events
      .filter((event) => event !== 'output')
      .slice(-6)
      .join(' '),
  ).toBe('continued stopped continued stopped continued stopped');
});
