import type { JSX } from 'preact';
import { fileNameOf, latestEvaluation } from '../../model/evaluation';
import type { Model } from '../../model/model';
import type { Tree } from '../../model/tree';
import { titleOf } from '../../present/libraries/outputs';
import { ownScoreWords, scoreWords } from '../../present/scores';
import { treeWords } from '../../present/summary';

/** The one line above the tree. A tree that is only being previewed or grown has no score. */
export function Summary({ model, tree, scored }: { model: Model; tree: Tree; scored: boolean }): JSX.Element {
  const name = titleOf(model);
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
      {model.origin && <EvaluatedScore model={model} />}
      {scored && !score && !model.origin && (
        <span class="muted" title={model.training?.unscored}>
          not scored
        </span>
      )}
    </div>
  );
}

/** A model that we did not train has no score but that on the file last evaluated. */
export function EvaluatedScore({ model }: { model: Model }): JSX.Element | null {
  const latest = latestEvaluation(model.evaluations, model.trees[0]);
  if (!latest) return null;
  const { value, baseline } = scoreWords(latest.score);
  return (
    <span title={latest.score.method}>
      {value}{' '}
      <span class="muted">
        on {fileNameOf(latest)} · {baseline}
      </span>
    </span>
  );
}
