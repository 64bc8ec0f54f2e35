import type { VNode } from 'preact';
import { focusOf } from '../../../model/answer';
import { trainingOf, type Model } from '../../../model/model';
import { classTitle } from '../../../present/explain';
import { formatCount, formatPercent } from '../../../present/numbers';
import type { ColumnSchema } from '../../../table/columnSchema';
import { isTime } from '../../../table/reading';
import { Choice, Facts } from '../controls';
import {
  control,
  listedLabels,
  trainedDirections,
  trainedOrders,
  trainedType,
  type ColumnProps,
  type TypeChoice,
} from './draft';
import { hasAmbiguousDates, READING_WARNINGS, Readings } from './Readings';
import { describeValues, Sparkline } from './Sparkline';

const DIRECTIONS = [
  ['any', 'may go either way'],
  ['up', 'never falls'],
  ['down', 'never rises'],
] as const;

function typeChoices({ model, column }: ColumnProps): [TypeChoice, string][] {
  const isTarget = column === model.columns[model.target];
  const { levels, steps, type } = column;
  const detected = steps && column.notation !== 'order' ? 'ordered' : isTime(column) ? 'time' : type;
  const trained = trainedType(model, column);
  const hasNumbers = !levels?.length || levels.some((label) => /\d/.test(label));
  const offered: TypeChoice[] = [
    ...(hasNumbers ? (['number'] as const) : []),
    'category',
    ...(!isTarget && (type === 'category' || steps) ? (['ordered'] as const) : []),
  ];
  const types = offered.map((choice): [TypeChoice, string] => [choice, choice]);
  if (trained === 'detected')
    return [['detected', detected], ...types.filter(([choice]) => choice !== detected)];
  return isTarget ? types : [...types, ['detected', 'as detected']];
}

function describeMissing(model: Model, { missing }: ColumnSchema): string {
  if (missing === 0) return 'none missing';
  return `${formatCount(missing)} missing (${formatPercent(missing / trainingOf(model).data.rows)})`;
}

export function ColumnRow(props: ColumnProps): VNode {
  const { model, column, draft } = props;
  const { name } = column;
  const role =
    column === model.columns[model.target] ? 'target' : name === trainingOf(model).options.weight && 'weight';
  const [used, setUsed] = control(props, 'used', name, column.used);
  const [type = 'detected', setType] = control(props, 'type', name, trainedType(model, column));
  const [order, setOrder] = control(props, 'order', name, trainedOrders(model).get(name));
  const [direction = 'any', setDirection] = control(
    props,
    'direction',
    name,
    trainedDirections(model).get(name) ?? 'any',
  );
  const hasOrder = type === 'detected' ? !column.levels && column.type !== 'text' : type !== 'category';
  const focus = focusOf(model);
  const changed = draft.some(([setting, subject]) => setting !== 'mark' && subject === name);
  const unsettled = hasAmbiguousDates(model, column);
  const warnings = model.warnings.filter(
    (warning) => warning.column === name && !READING_WARNINGS.includes(warning.code),
  );

  return (
    <li class="p-column" aria-label={name}>
      <label class="p-column-name">
        {!role && (
          <input type="checkbox" aria-label={`Use ${name}`} checked={used} onChange={() => setUsed(!used)} />
        )}
        <span class={used || role ? 'p-clamp p-name' : 'p-clamp muted'} title={name}>
          {name}
        </span>
        {role && <span class="p-tag">{role}</span>}
        {changed && <span class="p-tag">changed</span>}
      </label>
      {!unsettled && <Sparkline column={column} />}
      <div class="p-column-facts">
        <Choice label={`Type of ${name}`} value={type} choices={typeChoices(props)} onChange={setType} />
        <Facts facts={[!unsettled && describeValues(column), describeMissing(model, column)]} />
      </div>
      <div class="p-column-notes p-small">
        {!role && column.reason && <p class="muted">{column.reason}</p>}
        {type === 'ordered' && (
          <label class="p-order">
            <span class="muted">From the lowest up:</span>
            <input
              type="text"
              aria-label={`Order of ${name}`}
              placeholder="low,mid,high"
              value={order ?? listedLabels(column)}
              onInput={({ currentTarget }) => setOrder(currentTarget.value)}
            />
          </label>
        )}
        {used && !role && hasOrder && (focus !== undefined || model.task === 'regression') && (
          <p>
            <span class="muted">
              As it rises, the {focus === undefined ? 'mean' : `rate of ${classTitle(model, focus)}`}
            </span>{' '}
            <Choice
              label={`Direction with ${name}`}
              value={direction}
              choices={DIRECTIONS}
              onChange={setDirection}
            />
          </p>
        )}
        {warnings.map(({ message }, at) => (
          <p key={at} class="p-warning">
            {message.replace(/ If they [^.]*\(--(?:exact|merge)-labels\)\.$/, '')}
          </p>
        ))}
        <Readings {...props} />
      </div>
    </li>
  );
}
