import type { VNode } from 'preact';
import { trainingOf } from '../../../model/model';
import type { ColumnSchema } from '../../../table/columnSchema';
import { Choice } from '../controls';
import { control, TESTING_OPTIONS, type ColumnProps, type TestingOptions } from './draft';

type Way = 'detected' | (typeof TESTING_OPTIONS)[number];

/** Which rows the score and the tree's size are tested on. */
export function Testing({ model, ...props }: Omit<ColumnProps, 'column'>): VNode {
  const [chosen, onChange] = control(props, 'testing', '', undefined);
  const { options, settings } = trainingOf(model);
  const shown = chosen ?? options;
  const way: Way = TESTING_OPTIONS.findLast((name) => shown[name]) ?? 'detected';
  const others = model.columns.filter(
    ({ name }, column) => column !== model.target && name !== options.weight,
  );
  const dated = (column: ColumnSchema): number => Number(column.type === 'date');
  const candidates = {
    group: others.toSorted((a, b) => Number(a.used) - Number(b.used)),
    time: others
      .filter(({ type }) => type === 'date' || type === 'number')
      .sort((a, b) => dated(b) - dated(a)),
  };

  function choose(next: TestingOptions): void {
    onChange(TESTING_OPTIONS.every((name) => next[name] === options[name]) ? undefined : next);
  }
  function chooseWay(next: Way): void {
    if (next === 'group') choose({ group: settings.groups?.[0] ?? candidates.group[0].name });
    else if (next === 'time') choose({ time: settings.time ?? candidates.time[0].name });
    else choose(next === 'shuffle' ? { shuffle: true } : {});
  }

  const found = [
    settings.time !== undefined && `later rows by ${settings.time}`,
    settings.groups && `new values of ${settings.groups.join(' and ')}`,
    settings.copies && 'copies kept together',
  ].filter(Boolean);
  const ways: [Way, string][] = [
    ['detected', 'what fits the data'],
    ['shuffle', 'shuffled rows'],
    ['group', 'new values of'],
  ];
  if (candidates.time.length > 0) ways.push(['time', 'later rows by']);
  return (
    <div class="p-testing">
      Test on
      <Choice label="Test on" value={way} choices={ways} onChange={chooseWay} />
      {(way === 'group' || way === 'time') && (
        <Choice
          label={way === 'group' ? 'Group column' : 'Time column'}
          value={shown[way] ?? ''}
          choices={candidates[way].map(({ name }) => [name, name] as const)}
          onChange={(name) => choose({ group: shown.group, time: shown.time, [way]: name })}
        />
      )}
      {!chosen && way === 'detected' && (
        <span class="muted p-small">Found: {found.join(', ') || 'shuffled rows'}.</span>
      )}
    </div>
  );
}
