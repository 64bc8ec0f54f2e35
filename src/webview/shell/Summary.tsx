import type { JSX } from 'preact';
import type { Model } from '../../model/model';
import type { Tree } from '../../model/tree';
import { ownScoreWords } from '../../present/scores';
import { treeWords } from '../../present/summary';

/** The one line above the tree. A tree that is only being previewed or grown has no score. */
export function Summary({ model, tree, scored }: { model: Model; tree: Tree; scored: boolean }): JSX.Element {
  const { name } = model.columns[model.target];
  const score = ownScoreWords(model);
  return (
    <div class="view-summary">
      <h1 title={name}>{name}</h1>
      <span class="muted">{treeWords(model, tree)}</span>
      {scored && score && (
        <span title={`${score.method} The range is a 95% interval.`}>
          {score.value} <span class="muted">({score.interval})</span>{' '}
          <span class="muted">
            {score.shuffled && `· ${score.shuffled} `}· {score.baseline}
          </span>
        </span>
      )}
      {scored && !score && (
        <span class="muted" title={model.training?.unscored}>
          not scored
        </span>
      )}
    </div>
  );
}
