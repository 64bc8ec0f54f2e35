import type { JSX } from 'preact';
import type { ColumnSchema, Model, Warning } from '../../engine/model/schema';
import { ALGORITHM_NAMES, CRITERION_NAMES } from '../../present/explain';
import { countOf } from '../../present/numbers';
import { Icon, IconButton } from '../Icon';

export function leftOutColumns({ columns, target, options }: Model): ColumnSchema[] {
  return columns.filter(({ used, name }, index) => !used && index !== target && name !== options.weight);
}

/** What to know before trusting the tree: its warnings, and how it was made and scored. */
export function Notes({ model }: { model: Model }): JSX.Element {
  const { algorithm, criterion } = model.settings;
  const leftOut = leftOutColumns(model);
  return (
    <div class="view-notes">
      {model.warnings.length > 0 && <h3>Warnings</h3>}
      {model.warnings.map(({ message }) => (
        <p key={message} class="view-warning">
          <Icon name="warning" />
          <span>{message}</span>
        </p>
      ))}
      <h3>Training</h3>
      <p>
        {ALGORITHM_NAMES[algorithm]} ({CRITERION_NAMES[criterion]}) on {model.data.path.split('/').at(-1)},
        which has {countOf(model.data.rows, 'row')}. {model.sizing}
      </p>
      <h3>Score</h3>
      <p>{model.score?.method ?? model.unscored ?? 'This tree has no score.'}</p>
      {leftOut.length > 0 && <h3>Columns left out</h3>}
      {leftOut.map(({ name, reason }) => (
        <p key={name}>
          <strong>{name}</strong>: {reason}
        </p>
      ))}
    </div>
  );
}

/** The warning to show above the tree: leakage if there is any, since it makes every figure meaningless. */
export function firstWarning({ warnings }: Model): Warning | undefined {
  return warnings.find(({ code }) => code === 'leakage') ?? warnings.at(0);
}

interface WarningStripProps {
  message: string;
  others: number;
  onMore: () => void;
  onDismiss: () => void;
}

export function WarningStrip({ message, others, onMore, onDismiss }: WarningStripProps): JSX.Element {
  return (
    <section class="view-strip" aria-label="Warning">
      <Icon name="warning" />
      <span class="view-clipped" title={message}>
        {message}
      </span>
      <button class="link" onClick={onMore}>
        {others > 0 ? `and ${others} more` : 'Details'}
      </button>
      <IconButton icon="close" label="Hide this warning" onClick={onDismiss} />
    </section>
  );
}
