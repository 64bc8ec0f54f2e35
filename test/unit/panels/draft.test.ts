import { describe, expect, it } from 'vitest';
import {
  changeCount,
  choose,
  NO_CHANGES,
  optionChanges,
  trainedType,
} from '../../../src/webview/panels/columns/draft';

const columns = ['id', 'zip', '__proto__', 'y'].map((name) => ({ name }));
const modelWith = (options) => ({ training: { options }, columns, target: 3 });
const draftOf = (part, changes) => ({ ...NO_CHANGES, [part]: new Map(changes) });

describe('changes to columns', () => {
  it('forgets a change that is taken back', () => {
    const changed = choose(NO_CHANGES.used, 'id', false, true);
    expect(changeCount({ ...NO_CHANGES, used: changed })).toBe(1);
    expect(changeCount({ ...NO_CHANGES, used: choose(changed, 'id', true, true) })).toBe(0);
  });

  it('moves a column between the lists, and keeps what else they hold', () => {
    const model = modelWith({ ignore: ['zip', 'other'], include: ['id'] });
    const draft = draftOf('used', [
      ['zip', true],
      ['id', false],
      ['__proto__', false],
    ]);
    expect(optionChanges(model, draft)).toEqual({ ignore: ['other', 'id', '__proto__'], include: ['zip'] });
  });

  it('sets the decimal mark', () => {
    const draft = { ...NO_CHANGES, decimal: 'comma' };
    expect([changeCount(draft), optionChanges(modelWith({}), draft)]).toEqual([1, { decimal: 'comma' }]);
  });

  it('sets a type, or hands it back to the reader', () => {
    const model = modelWith({ categorical: ['zip'] });
    expect(columns.map((column) => trainedType(model, column))).toEqual([
      'detected',
      'category',
      'detected',
      'detected',
    ]);
    const draft = draftOf('types', [
      ['zip', 'detected'],
      ['id', 'number'],
    ]);
    expect(optionChanges(model, draft)).toEqual({ numeric: ['id'], categorical: [] });
  });

  it("changes a saved task along with the target's type", () => {
    const model = modelWith({ task: 'regression' });
    expect(trainedType(model, columns[3])).toBe('number');
    expect(optionChanges(model, draftOf('types', [['y', 'category']])).task).toBe('classification');
  });

  it('turns a mark and the order of dates', () => {
    const draft = { ...draftOf('marks', [['NA', false]]), dateOrder: 'dmy' };
    expect(optionChanges(modelWith({ missing: ['NA', '-999'] }), draft)).toEqual({
      missing: ['-999'],
      notMissing: ['NA'],
      dateOrder: 'dmy',
    });
  });
});
