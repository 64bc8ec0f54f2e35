import { describe, expect, it } from 'vitest';
import { clip, ticksAcross, ticksOf } from '../../../src/webview/panels/charts/ticks';

const labels = (axis, count) => ticksOf(axis, count).map(({ label }) => label);

describe('axis ticks', () => {
  it.each([
    [{ min: 0, max: 0.31 }, ['0', '0.1', '0.2', '0.3']],
    [{ min: 0, max: 31_000 }, ['0', '10K', '20K', '30K']],
    [{ min: 1990, max: 2020 }, ['1990', '2000', '2010', '2020']],
    [{ min: 1e-9, max: 4e-9 }, ['1e-9', '2e-9', '3e-9', '4e-9']],
    [{ min: 1e9, max: 1e9 + 2, kind: 'whole' }, ['1,000,000,000', '1,000,000,001', '1,000,000,002']],
    [{ min: 0, max: 1, kind: 'whole' }, ['0', '1']],
    [{ min: 0, max: 0.3, kind: 'percent' }, ['0%', '10%', '20%', '30%']],
    [{ min: 1, max: 3000, kind: 'log' }, ['1', '10', '100', '1000']],
    [{ min: 7, max: 7 }, ['7']],
  ])('labels %j', (axis, expected) => {
    expect(labels(axis, 3)).toEqual(expected);
  });

  it('gives dates no more detail than tells them apart', () => {
    const dates = (min, max) => labels({ min: Date.parse(min), max: Date.parse(max), kind: 'date' }, 2);
    expect(dates('2020-01-01', '2022-01-01')).toEqual(['2020', '2021', '2022']);
    expect(dates('2020-01-01', '2020-03-01')).toEqual(['2020-01', '2020-02', '2020-03']);
    expect(dates('2020-01-01', '2020-01-03')).toEqual(['2020-01-01', '2020-01-02', '2020-01-03']);
  });

  it('uses fewer ticks when their labels are long', () => {
    expect(ticksAcross({ min: 0, max: 5 }, 240)).toHaveLength(6);
    expect(ticksAcross({ min: 1.2345678, max: 1.2345683 }, 240).length).toBeLessThan(4);
  });

  it('clips a label between characters', () => {
    expect(clip('🌳🌳🌳🌳🌳', 24)).toBe('🌳🌳🌳…');
    expect(clip('oak', 24)).toBe('oak');
  });
});
