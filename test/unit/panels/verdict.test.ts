import { describe, expect, it } from 'vitest';
import { describeSplit, verdictOf, whyRuledOut } from '../../../src/present/verdict';
import { textbook, trained } from './fixtures';

describe('the verdict on a split', () => {
  it('names the winner', async () => {
    const { model, tree, report, rival } = await trained(textbook('running.csv'), { algorithm: 'id3' });
    expect(verdictOf(model, tree, 0, report)).toBe('Weather has the highest gain, 0.592.');
    expect(describeSplit(model, rival('Weather').split)).toBe('3 branches');
  });

  it('names a near tie, and why a column was ruled out', async () => {
    const options = { algorithm: 'c45', include: ['Day'] };
    const { model, tree, report, rival } = await trained(textbook('running-with-day.csv'), options);
    expect(verdictOf(model, tree, 0, report)).toBe(
      'Weather has the highest gain ratio, 0.380. Temperature comes within 5% of it.',
    );
    expect(whyRuledOut(model, report, rival('Day'))).toBe('it has no two branches of 2 rows or more');
    expect(whyRuledOut(model, report, rival('Wind'))).toBe('its gain, 0.306, is below the average, 0.473');
    expect(whyRuledOut(model, report, rival('Weather'))).toBeUndefined();
  });

  it('names both sides of a tie, and how it was broken', async () => {
    const { model, tree, report } = await trained(textbook('fruit.csv'), { criterion: 'gini' });
    expect(verdictOf(model, tree, 0, report)).toMatch(
      /^(Color and Diameter|Diameter and Color) tie for the highest gain, 0\.373\. A tie goes to /,
    );
  });

  it('does not pass off a cut set by hand as the best', async () => {
    const { model, inspector } = await trained(textbook('heart.csv'), { criterion: 'gini' });
    const edited = inspector.edit(model, { kind: 'split', path: [], column: 2, threshold: 58.5 });
    expect(verdictOf(edited, edited.trees[0], 0, inspector.report(edited, []))).toBe(
      'This split was set by hand. It gains 0.261. In the search, Angina has the highest gain, 0.276.',
    );
  });
});
