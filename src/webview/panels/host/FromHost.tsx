import type { ComponentChildren, VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { HostApi } from '../../../present/protocol';
import { DataNotice } from './DataNotice';
import { useAnswer, type Ask } from './useAnswer';

interface Props<Value> {
  host: HostApi;
  ask: Ask<Value>;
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
export function FromHost<Value>({ host, ask, about, waiting, children }: Props<Value>): VNode {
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
