import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { toDot } from '../../../src/formats/dot';
import { toRules } from '../../../src/formats/rules';
import { exportTree } from '../../../src/tasks/export';
import { AWKWARD, chainCase, column, modelOf, nodesOf, randomModel } from './randomModels';

const dot = (format, input) => execFileSync('dot', [`-T${format}`], { input, maxBuffer: 1e9 }).toString();

describe('rules', () => {
  it('gives each leaf a line, with ranges merged and every digit of a cut', () => {
    const cut = (threshold) => ({ column: 0, threshold, otherwise: 0 });
    const nodes = nodesOf([cut(1.0000000000000002), [3, 0], [cut(4.75), [1, 3], [0, 1]]]);
    expect(toRules(modelOf([column('x', 'number')], ['a', 'b'], nodes))).toBe(
      'IF x ≤ 1.0000000000000002 THEN y = a (3 of 3 rows, 100%, interval 43.9% to 100%)\n' +
        'IF 1.0000000000000002 < x ≤ 4.75 THEN y = b (3 of 4 rows, 75%, interval 30.1% to 95.4%)\n' +
        'IF x > 4.75 THEN y = b (1 of 1 row, 100%, interval 20.7% to 100%)\n',
    );
  });

  it('has a line for a tree of one leaf', () => {
    expect(toRules(modelOf([], undefined, nodesOf({ samples: 5, mean: 1000.1 })))).toBe(
      'ALWAYS y = 1000.1 (5 rows, standard deviation 0)\n',
    );
  });

  it('keeps to one line for each leaf, whatever the names and the depth', () => {
    for (const model of [
      chainCase(11_999).model,
      ...Array.from({ length: 20 }, (_, seed) => randomModel(seed)),
    ]) {
      const lines = toRules(model).split(/[\n\r\u2028]/);
      expect(lines.length - 1).toBe(model.trees[0].leaves[0]);
    }
  });
});

describe('DOT', () => {
  it('shows every name literally in real dot', () => {
    const names = [...AWKWARD, '\\N \\G \\l'];
    const split = { column: 0, groups: names.map((_, level) => [level]), otherwise: 0 };
    const leaves = names.map((_, leaf) => names.map((_, label) => Number(label === leaf)));
    const model = modelOf([column('"\\', 'category', { levels: names })], names, nodesOf([split, ...leaves]));
    const { objects, edges } = JSON.parse(dot('json', toDot(model).text));
    const drawn = (items) => items.map((item) => item._ldraw_.find(({ op }) => op === 'T').text.trim());
    const expected = names.map((name) => name.replace(/\s/g, ' '));
    expect(drawn(objects)).toEqual(['"\\', ...expected]);
    expect(drawn(edges)).toEqual(expected);
  });

  it('becomes a PDF for random trees', () => {
    for (let seed = 0; seed < 8; seed++) expect(dot('pdf', toDot(randomModel(seed)).text)).toMatch(/^%PDF/);
  });

  it('draws a part of a huge tree, and says so in the picture too', () => {
    const { text, note } = toDot(chainCase(11_999).model);
    expect(note).toMatch(/of 23,999 nodes/);
    expect(dot('svg', text)).toContain(note);
  });
});

describe('exportTree', () => {
  const { model } = chainCase(5);

  it.each(['svg', 'mermaid', 'dot'])('draws %s down to a depth, with a note', async (format) => {
    expect((await exportTree(model, { format, depth: 1 }, '.')).note).toMatch(/3 of 11 nodes/);
    expect((await exportTree(model, { format }, '.')).note).toBeUndefined();
  });

  it('writes the dialect asked for', async () => {
    expect((await exportTree(model, { format: 'sql' }, '.')).text).toContain('WHEN "x"');
    expect((await exportTree(model, { format: 'sql', dialect: 'spark' }, '.')).text).toContain(
      'WHEN cells.`x`',
    );
  });

  it.each([
    [{ format: 'python', depth: 2 }, /only to pictures/],
    [{ format: 'dot', depth: -1 }, /whole number/],
    [{ format: 'rules', with: ['segment'] }, /Only Python/],
    [{ format: 'rules', dialect: 'spark' }, /only to SQL/],
  ])('refuses %o', (request, message) => expect(exportTree(model, request, '.')).rejects.toThrow(message));
});
