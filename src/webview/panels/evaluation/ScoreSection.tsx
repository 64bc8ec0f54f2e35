import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { fileNameOf, isOf, type Evaluation } from '../../../model/evaluation';
import type { Model } from '../../../model/model';
import { countOf } from '../../../present/numbers';
import type { FromData, HostApi } from '../../../present/protocol';
import { learnedWords, scoreWords } from '../../../present/scores';
import { Choice, Section } from '../controls';
import { settle, useAnswer } from '../host/useAnswer';
import { ScoreCard } from './ScoreCard';
import type { ShownEvaluation } from './useEvaluation';

interface Props {
  model: Model;
  evaluation: ShownEvaluation;
  host?: HostApi;
}

/** With more scores than this, their buttons would have no room for a name. */
const MOST_BUTTONS = 3;

/** The tree's own score or that on a file, and the way from one to another. */
export function ScoreSection({ model, evaluation: { file, show }, host }: Props): VNode {
  const { score, estimate, unedited, unscored } = model.training ?? {};
  const own = score ?? estimate;
  const choices = [
    ...(model.evaluations ?? []).map((each) => [each.data.path, fileNameOf(each)] as const),
    ...(model.training ? [['', 'The tree’s own'] as const] : []),
  ];
  const shown = file?.data.path ?? '';
  const evaluate = host && (
    <button class="link" onClick={() => host.run('evaluate')}>
      Evaluate on file…
    </button>
  );
  return (
    <Section title="Score" aside={evaluate}>
      {choices.length > MOST_BUTTONS && (
        <Choice label="Which score to show" value={shown} choices={choices} onChange={show} />
      )}
      {choices.length > 1 && choices.length <= MOST_BUTTONS && (
        <div class="p-switch" role="group" aria-label="Which score to show">
          {choices.map(([link, name]) => (
            <button key={link} aria-pressed={link === shown} title={link} onClick={() => show(link)}>
              {name}
            </button>
          ))}
        </div>
      )}
      {file && <FileScore key={shown} {...{ model, file, host }} />}
      {!file &&
        (own ? (
          <ScoreCard model={model} score={own} />
        ) : (
          <p>{unscored ?? `This ${model.combine ? 'model' : 'tree'} has no score.`}</p>
        ))}
      {!file && unedited && (
        <p class="muted p-small">Before the edits: {scoreWords(unedited.score).value}.</p>
      )}
    </Section>
  );
}

function FileScore({ model, file, host }: { model: Model; file: Evaluation; host?: HostApi }): VNode {
  const { path: link } = file.data;
  const name = fileNameOf(file);
  const { answer, retry } = useAnswer(host, () => (host as HostApi).evaluatedFile(link), [file]);
  // The file is edited elsewhere, so coming back is the time to look again.
  useEffect(() => {
    window.addEventListener('focus', retry);
    return () => window.removeEventListener('focus', retry);
  });
  const [state, setState] = useState(file.fileHasChanged ? 'changed' : 'same');
  useEffect(() => void (answer?.status === 'ok' && setState(answer.value)), [answer]);
  const [failure, setFailure] = useState<string>();
  const ask = (edit: Promise<FromData<null>>): void =>
    void settle(edit).then((result) => setFailure(result.status === 'ok' ? undefined : result.message));

  const isCurrent = isOf(model.trees[0], file);
  const notices = [
    !isCurrent &&
      `The tree has been edited since it was evaluated on ${name}, where it had ${scoreWords(file.score).value}.`,
    state === 'changed' && `${name} has changed since it was evaluated.`,
    state === 'missing' && `${name} is no longer where it was.`,
    failure,
  ].filter(Boolean);
  return (
    <>
      {notices.length > 0 && (
        <div class="p-notice" role="status">
          <p>{notices.join(' ')}</p>
          {host && state !== 'missing' && (
            <div class="p-buttons">
              <button class="secondary" onClick={() => ask(host.evaluateAgain(link))}>
                Evaluate again
              </button>
            </div>
          )}
        </div>
      )}
      {isCurrent && !!file.learned && <p class="p-notice">{learnedWords(file, name)}</p>}
      {isCurrent && <ScoreCard model={model} score={file.score} />}
      {isCurrent && file.skipped > 0 && (
        <p class="muted p-small">Left out: {countOf(file.skipped, 'row')} with no target.</p>
      )}
      {host && (
        <p class="p-small">
          <button class="link" onClick={() => ask(host.removeEvaluation(link))}>
            Remove this evaluation
          </button>
        </p>
      )}
    </>
  );
}
