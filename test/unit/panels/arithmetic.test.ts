import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { arithmeticOf } from '../../../src/present/arithmetic';
import { nodesOf } from '../engine/tables';
import { textbook, trained } from './fixtures';

/** Each step as the lines that a reader sees. */
function linesOf(steps) {
  return Object.fromEntries(
    steps.map(({ title, sums }) => [
      title,
      sums.map(({ label, terms, result }) => `${label}: ${terms.join(' ')} = ${result}`),
    ]),
  );
}

async function rootLines(text, options, column) {
  const { model, rival } = await trained(text, options);
  return linesOf(arithmeticOf(model, nodesOf(model)[0], rival(column)));
}

/** Does a sum as it is printed, as a reader with a calculator would. */
function calculate(terms) {
  const expression = terms
    .join(' ')
    .replace(/ \(\d+ more terms?\)|,/g, '')
    .replaceAll('−', '-')
    .replaceAll('·', '*')
    .replaceAll('÷', '/')
    .replaceAll('²', '**2')
    .replaceAll('log₂', 'Math.log2');
  return new Function(`return 0 + ${expression}`)();
}

describe('arithmetic', () => {
  it('writes out gini for the heart example', async () => {
    expect(await rootLines(textbook('heart.csv'), { criterion: 'gini' }, 'Age')).toEqual({
      'Gini impurity': [
        'This node: 1 − (4/7)² − (3/7)² = 0.490',
        '≤ 58.5: 1 − (4/5)² − (1/5)² = 0.320',
        '> 58.5: 1 − (2/2)² = 0.000',
      ],
      Gain: ['Weighted mean: (5/7)·0.320 + (2/7)·0.000 = 0.229', 'Gain: 0.490 − 0.229 = 0.261'],
    });
  });

  it('reaches the information gain a second way, by KL divergence', async () => {
    const lines = await rootLines(textbook('running.csv'), { algorithm: 'id3' }, 'Weather');
    expect(lines.Entropy[0]).toBe('This node: − (4/7)·log₂(4/7) − (3/7)·log₂(3/7) = 0.985');
    expect(lines.Gain[1]).toBe('Gain: 0.985 − 0.394 = 0.592');
    expect(lines['The same gain, as KL divergence']).toEqual([
      'Sunny: (2/3)·log₂((2/3)/(4/7)) + (1/3)·log₂((1/3)/(3/7)) = 0.027',
      'Cloudy: (2/2)·log₂((2/2)/(3/7)) = 1.222',
      'Rainy: (2/2)·log₂((2/2)/(4/7)) = 0.807',
      'Weighted mean, which is the gain: (3/7)·0.027 + (2/7)·1.222 + (2/7)·0.807 = 0.592',
    ]);
  });

  it("divides by the split information for C4.5's ratio", async () => {
    const lines = await rootLines(textbook('running.csv'), { algorithm: 'c45' }, 'Weather');
    expect(lines['Gain ratio']).toEqual([
      'Split information: − (3/7)·log₂(3/7) − (2/7)·log₂(2/7) − (2/7)·log₂(2/7) = 1.557',
      'Gain ratio: 0.592 ÷ 1.557 = 0.380',
    ]);
  });

  it('scales by the known rows, and counts the missing as a branch', async () => {
    const lines = await rootLines('x,y\np,a\np,a\np,a\nq,b\nq,b\nq,b\n,a\n,b\n', { algorithm: 'c45' }, 'x');
    expect(lines['Gain ratio']).toEqual([
      'Adjusted gain: (6/8)·1.000 = 0.750',
      'Split information: − (3/8)·log₂(3/8) − (3/8)·log₂(3/8) − (2/8)·log₂(2/8) = 1.561',
      'Gain ratio: 0.750 ÷ 1.561 = 0.480',
    ]);
  });

  it('checks a regression gain from the means', async () => {
    const lines = await rootLines('x,y\n0,-1\n0,-3\n5,-5\n5,-7\n', { task: 'regression' }, 'x');
    expect(lines.Variance[0]).toBe('This node: 20 ÷ 4 = 5.000');
    expect(lines['The same gain, from the means']).toEqual([
      'Gain: (2/4)·(-2 + 4)² + (2/4)·(-6 + 4)² = 4.000',
    ]);
  });

  it('gives a leaf its impurity alone', async () => {
    const { model } = await trained(textbook('fruit.csv'), { criterion: 'error' });
    expect(linesOf(arithmeticOf(model, nodesOf(model)[0]))).toEqual({
      'Classification error': ['This node: 1 − (2/5) = 0.600'],
    });
  });

  it('adds up the terms past the thirtieth', async () => {
    const rows = Array.from({ length: 200 }, (_, row) => `${row % 7},c${row % 100}`);
    const { model } = await trained(`x,y\n${rows.join('\n')}`, { criterion: 'gini' });
    const [{ terms, result }] = arithmeticOf(model, nodesOf(model)[0])[0].sums;
    expect([terms.length, terms.at(-1), result]).toEqual([32, '− 0.007 (70 more terms)', '0.990']);
  });

  it('prints only sums that come to their results', async () => {
    const gap = fc.constant('');
    const row = fc.tuple(
      fc.oneof({ arbitrary: fc.nat(9), weight: 5 }, gap),
      fc.oneof({ arbitrary: fc.constantFrom('p', 'q', 'r'), weight: 5 }, gap),
      fc.constantFrom(0.5, 1, 2),
      fc.nat(2),
    );
    const options = fc.constantFrom(
      ...['gini', 'entropy', 'error'].map((criterion) => ({ criterion })),
      { algorithm: 'id3' },
      { algorithm: 'c45' },
      { task: 'regression' },
    );
    let checked = 0;
    const property = fc.asyncProperty(
      fc.array(row, { minLength: 20, maxLength: 40 }),
      options,
      async (rows, given) => {
        const text = `n,c,w,y\n${rows.join('\n')}`;
        const { model, report } = await trained(text, {
          task: 'classification',
          target: 'y',
          weight: 'w',
          ...given,
        });
        for (const rival of report.rivals.filter(({ split }) => split)) {
          for (const { terms, result } of arithmeticOf(model, nodesOf(model)[0], rival).flatMap(
            ({ sums }) => sums,
          )) {
            expect(Math.abs(calculate(terms) - Number(result)), terms.join(' ')).toBeLessThan(0.003);
            checked++;
          }
        }
      },
    );
    await fc.assert(property, { seed: 6, numRuns: 80 });
    expect(checked).toBeGreaterThan(500);
  });
});
