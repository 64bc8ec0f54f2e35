import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { InputError } from '../../../src/base/errors';
import { Cancelled, WorkerThread } from '../../../src/tasks/worker/thread';
import { newWithdrawal, withdraw } from '../../../src/tasks/worker/withdrawal';

const folder = mkdtempSync(path.join(tmpdir(), 'dtree-'));
const heart = { name: 'heart.csv', text: readFileSync('test/data/textbook/heart.csv', 'utf8') };
const started: WorkerThread[] = [];

function start(script = 'worker.js') {
  started.push(new WorkerThread(path.join(folder, script)));
  return started.at(-1);
}

beforeAll(() => {
  const entryPoints = { worker: 'src/tasks/worker/main.ts', helper: 'src/tasks/threads/helper.ts' };
  buildSync({ entryPoints, outdir: folder, bundle: true, platform: 'node' });
});
afterEach(() => started.splice(0).forEach((thread) => thread.stop()));
afterAll(() => rmSync(folder, { recursive: true }));

test('a refusal keeps its kind across threads', async () => {
  const { api } = start();
  await api.setModel('{');
  const error = await api.summary().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.kind).toBe('model');
});

test('stopping ends a job that never yields', async () => {
  writeFileSync(path.join(folder, 'busy.js'), 'for (;;);');
  const thread = start('busy.js');
  const job = thread.call((api) => api.summary());
  thread.stop();
  await expect(job).rejects.toBeInstanceOf(Cancelled);
  await thread.exited;
});

test.each(['process.exit(3)', 'throw new Error("exit code 3")'])(
  'a worker that dies by %s says so',
  async (code) => {
    writeFileSync(path.join(folder, 'dying.js'), code);
    const thread = start('dying.js');
    await expect(thread.call((api) => api.summary())).rejects.toThrow('stopped unexpectedly (exit code 3)');
    expect(thread.alive).toBe(false);
  },
);

test('a new worker inspects a saved tree as the one that trained it does', async () => {
  const [trainer, other] = [start().api, start().api];
  const { text } = await trainer.train(heart, {}, 'heart.csv');
  await other.setModel(text);
  await other.setData(heart);
  const report = await other.inspect([], newWithdrawal());
  expect(report.rivals[0].gain).toBeCloseTo(0.276, 3);
  expect(report).toEqual(await trainer.inspect([], newWithdrawal()));
});

test('other data, or options that read it otherwise, give no figures', async () => {
  const { api } = start();
  const { text } = await api.train(heart, {}, 'heart.csv');
  await api.setData({ ...heart, text: heart.text.replace('35', '36') });
  await expect(api.inspect([], newWithdrawal())).rejects.toMatchObject({ kind: 'data-changed' });
  await api.setData(heart);
  await api.setModel(text.replace('"options": {', '"options": {"categorical":["Age"],'));
  await expect(api.inspect([], newWithdrawal())).rejects.toMatchObject({ kind: 'data-changed' });
});

test('a search that is withdrawn fails, and the next is answered', async () => {
  const { api } = start();
  await api.train(heart, {}, 'heart.csv');
  const withdrawal = newWithdrawal();
  withdraw(withdrawal);
  await expect(api.inspect([], withdrawal)).rejects.toThrow('withdrawn');
  expect((await api.inspect([], newWithdrawal())).rivals).toHaveLength(3);
});
