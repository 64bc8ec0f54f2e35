import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { parseModel } from '../../model/file/read';
import type { Model } from '../../model/model';
import { betterTreeWords } from '../../present/betterTree';
import type { HostApi } from '../../present/protocol';
import { settle, useAnswer } from '../panels/host/useAnswer';

interface BetterTreeProps {
  /** The document's. */
  model: Model;
  host: HostApi;
  onPreview: (model: Model | undefined) => void;
  onDone: () => void;
}

/** Searches for a better tree of the present size, and shows it with its score until the user takes or leaves it. */
export function BetterTree({ model, host, onPreview, onDone }: BetterTreeProps): JSX.Element {
  const { answer } = useAnswer(host, (ticket) => host.betterTree(ticket), []);
  const [failure, setFailure] = useState<string>();
  const text = answer?.status === 'ok' ? answer.value : undefined;
  const found = useMemo(() => (text === undefined ? undefined : parseModel(text)), [text]);
  const words = found && betterTreeWords(model, found);
  const first = useRef<HTMLButtonElement>(null);

  useLayoutEffect(() => {
    if (words?.isNew) onPreview(found);
    return () => onPreview(undefined);
  }, [found]);
  useEffect(() => first.current?.focus(), [answer]);

  const adopt = async (): Promise<void> => {
    const result = await settle(host.adopt(text as string));
    if (result.status === 'ok') onDone();
    else setFailure(result.message);
  };
  const refusal = answer && answer.status !== 'ok' ? answer.message : failure;
  return (
    <>
      <span role="status">{refusal ?? words?.text ?? 'Comparing whole trees…'}</span>
      {words?.isNew && (
        <button ref={first} class="link" onClick={() => void adopt()}>
          Use this tree
        </button>
      )}
      <button ref={words?.isNew ? undefined : first} class="link" onClick={onDone}>
        {answer ? 'Keep mine' : 'Cancel'}
      </button>
    </>
  );
}
