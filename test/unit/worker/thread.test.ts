import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { InputError } from '../../../src/base/errors';
import { Cancelled } from '../../../src/tasks/api/caller';
import { WorkerThread } from '../../../src/tasks/worker/thread';

const folder = mkdtempSync(path.join(tmpdir(), 'dtree-'));
const heart = { name: 'heart.csv', text: readFileSync('test/data/textbook/heart.csv', 'utf8') };
const started: WorkerThread[] = [];

function start(script = 'worker.js', limits = undefined) {
  started.push(new WorkerThread(path.join(folder, script), limits));
  return started.at(-1);
}

beforeAll(() => {
  const entryPoints = { worker: 'src/tasks/worker/main.ts', helper: 'src/tasks/threads/helper.ts' };
  buildSync({ entryPoints, outdir: folder, bundle: true, platform: 'node', external: ['*/mermaidSvg'] });
});
afterEach(() => started.splice(0).forEach((thread) => thread.dispose()));
afterAll(() => rmSync(folder, { recursive: true }));

test('a refusal keeps its kind across threads', async () => {
  const thread = start();
  await thread.call((api) => api.setModel('{'));
  const error = await thread.call((api) => api.summary()).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.kind).toBe('model');
});

test('stopping ends a job that never yields', async () => {
  writeFileSync(path.join(folder, 'busy.js'), 'for (;;);');
  const thread = start('busy.js');
  const job = thread.call((api) => api.summary());
  thread.dispose();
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

test('a worker that fills its heap ends alone, and says so', async () => {
  writeFileSync(path.join(folder, 'greedy.js'), 'for (const all = []; ; ) all.push({ all });');
  const thread = start('greedy.js', { maxOldGenerationSizeMb: 16 });
  await expect(thread.call((api) => api.summary())).rejects.toThrow('ran out of memory');
});

/** Links that lead to one source, and count how often it is opened. */
function linksTo(source) {
  const links = {
    opened: 0,
    stampOf: async () => source.text,
    sourceOf: async () => (links.opened++, source),
  };
  return links;
}

const inspect = (thread, links, signal?) => thread.call((api) => api.inspect([]), { links, signal });

async function trained() {
  const thread = start();
  await thread.call((api) => api.train(heart, {}, { link: 'heart.csv', stamp: heart.text }));
  return { thread, text: await thread.call((api) => api.modelText()) };
}

test('a new worker inspects a saved tree as the one that trained it does, which reads nothing again', async () => {
  const { thread, text } = await trained();
  const [other, links] = [start(), linksTo(heart)];
  await other.call((api) => api.setModel(text));
  const report = await inspect(other, links);
  expect(report.rivals[0].gain).toBeCloseTo(0.276, 3);
  expect(report).toEqual(await inspect(thread, links));
  expect(links.opened).toBe(1);
});

test('no data, other data, or options that read it otherwise, give no figures', async () => {
  const { thread, text } = await trained();
  await expect(inspect(thread, undefined)).rejects.toMatchObject({ kind: 'data-missing' });
  const other = linksTo({ ...heart, text: heart.text.replace('35', '36') });
  await expect(inspect(thread, other)).rejects.toMatchObject({ kind: 'data-changed' });
  const file = JSON.parse(text);
  file.training.options = { ignore: ['Age'] };
  await thread.call((api) => api.setModel(JSON.stringify(file)));
  await expect(inspect(thread, linksTo(heart))).rejects.toMatchObject({ kind: 'data-changed' });
});

test('a cancelled task ends at its next checkpoint, and the table is kept for the next', async () => {
  const { thread } = await trained();
  const [links, button] = [linksTo(heart), new AbortController()];
  let task;
  const job = thread.call((api) => (task = api.edit({ kind: 'prune', path: [] })), {
    links: { ...links, stampOf: async () => (button.abort(), heart.text) },
    signal: button.signal,
  });
  await expect(job).rejects.toBeInstanceOf(Cancelled);
  await expect(task).rejects.toBeInstanceOf(Cancelled);
  expect((await inspect(thread, links)).rivals).toHaveLength(3);
  expect(links.opened).toBe(0);
});
