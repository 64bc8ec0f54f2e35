import type { VNode } from 'preact';
import { trainingOf, type Model } from '../../../model/model';
import { formatCount, formatPercent } from '../../../present/numbers';
import type { ColumnSchema } from '../../../table/columnSchema';
import { Choice, Facts } from '../controls';
import { choose, trainedType, type Draft, type TypeChoice } from './draft';
import { hasAmbiguousDates, READING_WARNINGS, Readings } from './Readings';
import { describeValues, Sparkline } from './Sparkline';

export interface ColumnProps {
  model: Model;
  column: ColumnSchema;
  draft: Draft;
  onChange: (draft: Draft) => void;
}

function typeChoices({ model, column }: ColumnProps): [TypeChoice, string][] {
  const types = (['number', 'category'] as const).map((type): [TypeChoice, string] => [type, type]);
  if (trainedType(model, column) === 'detected') {
    return [['detected', column.type], ...types.filter(([type]) => type !== column.type)];
  }
  return column === model.columns[model.target] ? types : [...types, ['detected', 'as detected']];
}

function describeMissing(model: Model, { missing }: ColumnSchema): string {
  if (missing === 0) return 'none missing';
  return `${formatCount(missing)} missing (${formatPercent(missing / trainingOf(model).data.rows)})`;
}

export function ColumnRow(props: ColumnProps): VNode {
  const { model, column, draft, onChange } = props;
  const { name } = column;
  const role =
    column === model.columns[model.target] ? 'target' : name === trainingOf(model).options.weight && 'weight';
  const used = draft.used.get(name) ?? column.used;
  const trained = trainedType(model, column);
  const changed = draft.used.has(name) || draft.types.has(name);
  const unsettled = hasAmbiguousDates(model, column);
  const warnings = model.warnings.filter(
    (warning) => warning.column === name && !READING_WARNINGS.includes(warning.code),
  );

  return (
    <li class="p-column" aria-label={name}>
      <label class="p-column-name">
        {!role && (
          <input
            type="checkbox"
            aria-label={`Use ${name}`}
            checked={used}
            onChange={() => onChange({ ...draft, used: choose(draft.used, name, !used, column.used) })}
          />
        )}
        <span class={used || role ? 'p-clamp p-name' : 'p-clamp muted'} title={name}>
          {name}
        </span>
        {role && <span class="p-tag">{role}</span>}
        {changed && <span class="p-tag">changed</span>}
      </label>
      {!unsettled && <Sparkline column={column} />}
      <div class="p-column-facts">
        <Choice
          label={`Type of ${name}`}
          value={draft.types.get(name) ?? trained}
          choices={typeChoices(props)}
          onChange={(type) => onChange({ ...draft, types: choose(draft.types, name, type, trained) })}
        />
        <Facts facts={[!unsettled && describeValues(column), describeMissing(model, column)]} />
      </div>
      <div class="p-column-notes p-small">
        {!role && column.reason && <p class="muted">{column.reason}</p>}
        <Readings {...props} />
        {warnings.map(({ message }, at) => (
          <p key={at} class="p-warning">
            {message}
          </p>
        ))}
      </div>
    </li>
  );
}
