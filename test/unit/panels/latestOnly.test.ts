import { describe, expect, it, vi } from 'vitest';
import { LatestOnly } from '../../../src/webview/panels/host/latestOnly';

describe('questions to the host', () => {
  it('drops a stale answer, and never asks a question that was overtaken', async () => {
    const questions = new LatestOnly();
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
});
