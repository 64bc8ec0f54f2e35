import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { sum } from '../../base/arrays';
import type { Model } from '../../model/model';
import type { Analysis } from '../../present/analyses/analysis';
import { ensembleWords, titleOf } from '../../present/libraries/outputs';
import type { Overview } from '../../present/libraries/protocol';
import type { HostApi } from '../../present/protocol';
import { Icon } from '../Icon';
import { AnalysisPanel } from '../panels/analysis/AnalysisPanel';
import { Panel } from '../panels/controls';
import { latestKey, useEvaluation } from '../panels/evaluation/useEvaluation';
import { EvaluationPanel } from '../panels/EvaluationPanel';
import { Notes } from '../shell/Notes';
import { EvaluatedScore } from '../shell/Summary';
import { firstWarning } from '../shell/WarningStrip';
import { Learned } from './Learned';
import { TreeList } from './TreeList';

const PAGES = ['What it learned', 'Trees', 'Evaluation', 'Notes'] as const;

interface Props {
  /** With only its first tree. */
  model: Model;
  overview: Overview;
  host: HostApi;
  analysis?: Analysis;
  /** While a tree is open. It keeps its place meanwhile. */
  hidden: boolean;
  onTree: (tree: number) => void;
}

/** An ensemble as a whole. */
export function OverviewPage({ model, overview, host, analysis, hidden, onTree }: Props): VNode {
  const [page, setPage] = useState<(typeof PAGES)[number]>(PAGES[0]);
  const evaluation = useEvaluation(model);
  const evaluated = useRef(latestKey(model));
  useEffect(() => {
    if (latestKey(model) && latestKey(model) !== evaluated.current) setPage('Evaluation');
    evaluated.current = latestKey(model);
  }, [model]);
  const warning = firstWarning(model);
  return (
    <div class="view" hidden={hidden}>
      <header class="view-header">
        <div class="view-summary">
          <h1>{titleOf(model)}</h1>
          <span class="muted">
            {model.origin && `${model.origin.estimator} · `}
            {ensembleWords(overview.trees.length, sum(overview.trees.map(({ leaves }) => leaves)))}
          </span>
          <EvaluatedScore model={model} />
        </div>
      </header>
      <div class="view-tabs l-pages">
        <nav aria-label="Pages">
          {PAGES.map((name) => (
            <button key={name} aria-current={name === page && 'page'} onClick={() => setPage(name)}>
              {name}
            </button>
          ))}
        </nav>
        <div class="l-links">
          {model.origin && !model.origin.attached && (
            <button class="link" onClick={() => host.run('attachData')}>
              Attach data…
            </button>
          )}
          <button class="link" onClick={() => host.run('summarise')}>
            Summarise as one tree…
          </button>
        </div>
      </div>
      {warning && page !== 'Notes' && (
        <section class="view-strip" aria-label="Warning">
          <Icon name="warning" />
          <span class="view-clipped" title={warning.message}>
            {warning.message}
          </span>
          <button class="link" onClick={() => setPage('Notes')}>
            {model.warnings.length > 1 ? `and ${model.warnings.length - 1} more` : 'Details'}
          </button>
        </section>
      )}
      <div class="view-body">
        <main class="l-page" tabIndex={0} key={page}>
          <h2 class="sr-only">{page}</h2>
          {page === 'What it learned' && (
            <Panel>
              <Learned {...{ model, overview, host }} />
            </Panel>
          )}
          {page === 'Trees' && (
            <Panel>
              <TreeList {...{ model, overview, onTree }} />
            </Panel>
          )}
          <div class="l-narrow">
            {page === 'Evaluation' && (
              <EvaluationPanel {...{ model, evaluation, host }} tree={model.trees[0]} />
            )}
            {page === 'Notes' && <Notes model={model} />}
          </div>
        </main>
        {analysis && (
          <AnalysisPanel
            {...{ model, analysis, host }}
            onSelect={() => onTree(0)}
            onClose={() => host.closeAnalysis()}
          />
        )}
      </div>
    </div>
  );
}
