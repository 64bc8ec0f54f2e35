import { describe, expect, it } from 'vitest';
import { control, optionChanges, trainedType } from '../../../src/webview/panels/columns/draft';

const columns = [
  { name: 'id', used: false },
  { name: 'zip', used: true, levels: ['b', 'a,c'] },
  { name: '__proto__', used: true },
  { name: 'y', used: false },
];
const modelWith = (options) => ({ training: { options }, columns, target: 3 });

describe('changes to columns', () => {
  it('forgets a change that is taken back', () => {
    const state = { draft: [], onChange: (draft) => (state.draft = draft) };
    control(state, 'used', 'zip', true)[1](false);
    expect([state.draft.length, control(state, 'used', 'zip', true)[0]]).toEqual([1, false]);
    control(state, 'used', 'zip', true)[1](true);
    expect(state.draft).toEqual([]);
  });

  it('shows the types that were given', () => {
    const model = modelWith({ categorical: ['zip'], task: 'regression' });
    expect(columns.map((column) => trainedType(model, column))).toEqual([
      'detected',
      'category',
      'detected',
      'number',
    ]);
  });

  // prettier-ignore
  it.each([
    ['moves columns between the lists', { ignore: ['zip', 'other'], include: ['id'] },
      [['used', 'zip', true], ['used', '__proto__', false]], { ignore: ['other', '__proto__'], include: ['id', 'zip'] }],
    ['hands a type back to the reader', { categorical: ['zip'] }, [['type', 'zip', 'detected']], { numeric: [], categorical: [] }],
    ['leaves out an unticked column whose type changes', {},
      [['type', 'id', 'number']], { ignore: ['id'], include: [], numeric: ['id'], categorical: [] }],
    ["changes the task with the target's type", { task: 'regression' },
      [['type', 'y', 'category']], { task: 'classification', numeric: [], categorical: ['y'] }],
    ['orders labels as listed', {}, [['type', 'zip', 'ordered']], { ordered: ['zip=b,"a,c"'], numeric: [], categorical: [] }],
    ['changes an order', { ordered: ['zip=a,b'] }, [['order', 'zip', 'b,a']], { ordered: ['zip=b,a'] }],
    ['takes an order away', { ordered: ['zip=a,b'] }, [['type', 'zip', 'detected']], { ordered: [], numeric: [], categorical: [] }],
    ['merges spellings', { exactLabels: ['zip'] }, [['spelling', 'zip', 'merged']], { exactLabels: [], mergeLabels: ['zip'] }],
    ['turns a mark and the order of dates', { missing: ['NA', '-999'] },
      [['mark', 'NA', false], ['dateOrder', '', 'dmy']], { missing: ['-999'], notMissing: ['NA'], dateOrder: 'dmy' }],
    ['names columns by place when the header goes', { target: 'y' }, [['header', '', false]], { target: 'Column 4', header: false }],
  ])('%s', (_, options, draft, changes) => {
    expect(optionChanges(modelWith(options), draft)).toEqual(changes);
  });
});
