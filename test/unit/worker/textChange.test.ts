import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changeBetween } from '../../../src/tasks/worker/textChange';

test('the change turns one text into the other, and never splits a CRLF', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '\r\n') });
  fc.assert(
    fc.property(text, text, (before, after) => {
      const { start, end, text } = changeBetween(before, after);
      expect(before.slice(0, start) + text + before.slice(end)).toBe(after);
      expect([before[start - 1], before[end - 1]]).not.toContain('\r');
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('only the lines that differ are sent', () => {
  expect(changeBetween('a\nb\nc\n', 'a\nx\ny\nc\n')).toEqual({ start: 2, end: 4, text: 'x\ny\n' });
});
