import type { JSX } from 'preact';
import { ALGORITHM_NAMES } from '../../base/wording';
import { fileNameOf } from '../../model/evaluation';
import type { Model } from '../../model/model';
import { CRITERION_NAMES } from '../../present/explain';
import { originNote } from '../../present/libraries/outputs';
import { countOf } from '../../present/numbers';
import { ownScoreWords } from '../../present/scores';
import { sizingWords } from '../../present/sizing';
import type { ColumnSchema } from '../../table/columnSchema';
import { Icon } from '../Icon';

export function leftOutColumns({ columns, target, training }: Model): ColumnSchema[] {
  return columns.filter(
    ({ used, name }, index) => !used && index !== target && name !== training?.options.weight,
  );
}

/** What to know before trusting the tree: its warnings, and how it was made and scored. `brief` omits what the evaluation says. */
export function Notes({ model, brief }: { model: Model; brief?: boolean }): JSX.Element {
  const { training, origin } = model;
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
      {training && (
        <p>
          {ALGORITHM_NAMES[training.settings.algorithm]} ({CRITERION_NAMES[training.settings.criterion]}) on{' '}
          {fileNameOf(training)}, which has {countOf(training.data.rows, 'row')}.{' '}
          {!brief && sizingWords(model)}
        </p>
      )}
      {origin && <p>{originNote(model)}</p>}
      {!brief && training && (
        <>
          <h3>Score</h3>
          <p>{ownScoreWords(model)?.method ?? model.training?.unscored ?? 'This tree has no score.'}</p>
        </>
      )}
      {leftOut.length > 0 && <h3>Columns left out</h3>}
      {leftOut.map(({ name, reason }) => (
        <p key={name}>
          <strong>{name}</strong>: {reason}
        </p>
      ))}
    </div>
  );
}
