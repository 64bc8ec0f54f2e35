import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { RowSelection } from '../../../explain/types';
import type { Model } from '../../../model/model';
import type { HostApi } from '../../../present/protocol';
import { Section } from '../controls';
import { RowTable } from '../host/RowTable';
import { ConfusionMatrix, describeCell } from './ConfusionMatrix';
import { commonestMistakes, sameCell, type ClassScore, type MatrixCell } from './matrix';

type CellRows = Extract<RowSelection, { kind: 'confusion' }>;

interface Props {
  model: Model;
  score: ClassScore;
  /** Of the evaluated file, if the score is not the tree's own. */
  link: string | undefined;
  host: HostApi | undefined;
}

/** With this many classes the worst cells are hard to spot, so they are also listed. */
const MANY_CLASSES = 8;

function bringIntoSight(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** The confusion matrix, and the rows of the cell that the user picks. */
export function Confusion({ model, score, link, host }: Props): VNode {
  const [choice, setChoice] = useState<{ score: ClassScore; selection: CellRows }>();
  const picked = choice?.score === score ? choice.selection : undefined;
  const mistakes = useMemo(
    () => (score.classes.length >= MANY_CLASSES ? commonestMistakes(score, 5) : []),
    [score],
  );

  function pick(cell: MatrixCell): void {
    setChoice(
      sameCell(picked, cell) ? undefined : { score, selection: { kind: 'confusion', link, ...cell } },
    );
  }

  return (
    <Section title="Confusion matrix">
      <p class="muted p-small">
        Actual classes go down, predicted across.{host && ' Pick a cell for its rows.'}
      </p>
      <ConfusionMatrix score={score} picked={picked} onPick={host && pick} />
      {mistakes.length > 0 && (
        <>
          <h4>Commonest mistakes</h4>
          <ol class="p-mistakes">
            {mistakes.map((cell, at) => (
              <li key={at}>
                {host ? (
                  <button class="link" onClick={() => pick(cell)}>
                    {describeCell(score, cell)}
                  </button>
                ) : (
                  describeCell(score, cell)
                )}
              </li>
            ))}
          </ol>
        </>
      )}
      {host && picked && (
        <div class="p-detail">
          <h4 key={describeCell(score, picked)} ref={bringIntoSight}>
            {describeCell(score, picked)}
          </h4>
          <RowTable model={model} selection={picked} host={host} />
        </div>
      )}
    </Section>
  );
}
