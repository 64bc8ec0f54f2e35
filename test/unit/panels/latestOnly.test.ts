import { describe, expect, it, vi } from 'vitest';
import { LatestOnly } from '../../../src/webview/panels/host/latestOnly';

describe('questions to the host', () => {
  it('drops a stale answer, and never asks a question that was overtaken', async () => {
    const questions = new LatestOnly(() => {});
    const answerers = new Map();
    const delivered = [];
    const submit = (name) =>
      questions.submit(
        () => new Promise((resolve) => answerers.set(name, () => resolve(name))),
        (answer) => delivered.push(answer),
      );
    const answer = async (name) => (await vi.waitUntil(() => answerers.get(name)))();

    ['first', 'second', 'third'].forEach(submit);
    await answer('first');
    await answer('third');
    await vi.waitUntil(() => delivered.length > 0);
    submit('fourth');
    await answer('fourth');
    await vi.waitUntil(() => delivered.includes('fourth'));

    expect([...answerers.keys()]).toEqual(['first', 'third', 'fourth']);
    expect(delivered).toEqual(['third', 'fourth']);
  });

  it('withdraws the running question when it is overtaken or cancelled, and no finished one', async () => {
    const [withdrawn, asked, delivered] = [[], [], []];
    const questions = new LatestOnly((ticket) => withdrawn.push(ticket));
    const submit = () =>
      questions.submit(
        (ticket) => new Promise((resolve) => asked.push({ ticket, answer: () => resolve(ticket) })),
        (answer) => delivered.push(answer),
      );
    const answer = async (at) => (await vi.waitUntil(() => asked[at])).answer();

    submit();
    submit();
    await answer(0);
    await vi.waitUntil(() => asked[1]);
    questions.cancel();
    await answer(1);
    submit();
    await answer(2);
    await vi.waitUntil(() => delivered.length > 0);
    questions.cancel();

    expect(withdrawn).toEqual([asked[0].ticket, asked[1].ticket]);
    expect(delivered).toEqual([asked[2].ticket]);
  });
});
