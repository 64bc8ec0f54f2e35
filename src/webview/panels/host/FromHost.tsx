import type { ComponentChildren, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { ModelEdit } from '../../../explain/types';
import type { FromData, HostApi } from '../../../present/protocol';
import { settle, useAnswer, type HostQuestion } from './useAnswer';

interface FromHostProps<Value> {
  host: HostApi;
  ask: HostQuestion<Value>;
  /** What the answer depends on. When one of these changes, the question is asked again. */
  about: unknown[];
  /** Shown if the answer is slow. */
  waiting: string;
  children: (value: Value) => ComponentChildren;
}

/** What is kept in place is about something else by now, so it must not be acted on. */
function ignore(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * Shows what the host answers. Meanwhile the last answer keeps its place, exactly as it was drawn, so that
 * nothing flickers or jumps; the style sheet hides it if the wait is long enough for it to be misread.
 */
export function FromHost<Value>({ host, ask, about, waiting, children }: FromHostProps<Value>): VNode {
  const { answer, retry } = useAnswer(host, ask, about);
  const shown = useRef<ComponentChildren>(null);
  if (answer?.status === 'ok') shown.current = children(answer.value);
  else if (answer) shown.current = <DataNotice refusal={answer} host={host} onRetry={retry} />;

  return (
    <div class="p-answer" aria-busy={!answer}>
      <div class="p-answer-body" onClickCapture={answer ? undefined : ignore}>
        {shown.current}
      </div>
      {!answer && <p class="p-waiting muted">{waiting}</p>}
    </div>
  );
}

export type Refusal = Exclude<FromData<never>, { status: 'ok' }>;

interface DataNoticeProps {
  refusal: Refusal;
  host: HostApi;
  onRetry?: () => void;
}

/** Why the host could not answer, and the ways out. */
export function DataNotice({ refusal, host, onRetry }: DataNoticeProps): VNode {
  return (
    <div class="p-notice" role="alert">
      <p>{refusal.message}</p>
      <div class="p-buttons">
        {refusal.status !== 'failed' && (
          <button class="secondary" onClick={() => host.locateData()}>
            Locate the file…
          </button>
        )}
        {refusal.status === 'changed' && (
          <button class="secondary" onClick={() => host.retrain({})}>
            Retrain
          </button>
        )}
        {onRetry && (
          <button class="link" onClick={onRetry}>
            Try again
          </button>
        )}
      </div>
    </div>
  );
}

export interface Editor {
  apply: (edit: ModelEdit) => void;
  busy: boolean;
  /** Why the last edit was refused. */
  notice?: VNode;
}

/** Sends edits one at a time. A refusal shows for as long as `subject`, the thing edited, stays the same. */
export function useEdit(host: HostApi, subject: unknown): Editor {
  const [busy, setBusy] = useState(false);
  const [refused, setRefused] = useState<{ subject: unknown; refusal: Refusal }>();

  function apply(edit: ModelEdit): void {
    if (busy) return;
    setBusy(true);
    void settle(host.edit(edit)).then((answer) => {
      setBusy(false);
      setRefused(answer.status === 'ok' ? undefined : { subject, refusal: answer });
    });
  }

  const refusal = refused?.subject === subject ? refused?.refusal : undefined;
  return { apply, busy, notice: refusal && <DataNotice refusal={refusal} host={host} /> };
}
