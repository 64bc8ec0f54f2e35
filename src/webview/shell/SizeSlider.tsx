import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { ladderTree } from '../../engine/inspect/ladder';
import type { SizeLadder } from '../../engine/inspect/types';
import type { Model } from '../../engine/model/schema';
import { Tree } from '../../engine/model/tree';
import { countOf } from '../../present/numbers';
import type { FromData, HostApi } from '../../present/protocol';
import { IconButton } from '../Icon';
import { settle } from '../panels/host/settle';

interface SizeSliderProps {
  model: Model;
  /** The leaves of the tree that is drawn. */
  leaves: number;
  host: HostApi;
  onPreview: (tree: Tree | undefined) => void;
  onClose: () => void;
}

/** Every small size has a notch; larger ones are about this far apart. */
const GROWTH = 1.04;

function notchesOf({ order, current }: SizeLadder): number[] {
  const notches = new Set([current, order.length]);
  for (let splits = 0; splits < order.length; splits = Math.max(splits + 1, Math.floor(splits * GROWTH))) {
    notches.add(splits);
  }
  return [...notches].sort((a, b) => a - b);
}

/** Redraws as it moves. Letting go makes one edit; with the keyboard, Enter does. */
export function SizeSlider({ model, leaves, host, onPreview, onClose }: SizeSliderProps): JSX.Element {
  const [answer, setAnswer] = useState<FromData<SizeLadder>>();
  const [moved, setMoved] = useState<number>();
  // A notch counts splits of one ladder, so the slider waits while an edit makes that ladder stale.
  const [busy, setBusy] = useState(true);
  const [attempt, setAttempt] = useState(0);
  const byKey = useRef(false);
  const input = useRef<HTMLInputElement>(null);
  const ladder = answer?.status === 'ok' ? answer.value : undefined;
  const notches = useMemo(() => (ladder ? notchesOf(ladder) : [0]), [ladder]);

  useEffect(() => {
    let current = true;
    setBusy(true);
    void settle(host.sizeLadder()).then((next) => {
      if (!current) return;
      setAnswer(next);
      setMoved(undefined);
      setBusy(false);
    });
    return () => {
      current = false;
      onPreview(undefined);
    };
  }, [model, attempt]);
  useEffect(() => input.current?.focus(), []);

  const resting = ladder ? notches.indexOf(ladder.current) : 0;
  const move = (slider: HTMLInputElement): void => {
    const notch = slider.valueAsNumber;
    if (!ladder || busy) return void (slider.valueAsNumber = moved ?? resting);
    setMoved(notch);
    onPreview(notch === resting ? undefined : new Tree(ladderTree(ladder, notches[notch])));
  };
  const keep = async (notch: number): Promise<void> => {
    if (busy || notch === resting) return;
    setBusy(true);
    const result = await settle(host.edit({ kind: 'resize', splits: notches[notch] }));
    if (result.status === 'ok') return;
    setAnswer(result);
    onPreview(undefined);
  };

  const size = countOf(leaves, 'leaf', 'leaves');
  const pending = (moved ?? resting) !== resting;
  const hint = busy
    ? 'Working…'
    : pending
      ? `${byKey.current ? 'Press Enter' : 'Let go'} to keep this size`
      : '';
  return (
    <section
      class="view-strip view-size"
      aria-label="Tree size"
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
    >
      {answer && answer.status !== 'ok' ? (
        <>
          <span role="alert">{answer.message}</span>
          {answer.status !== 'failed' && (
            <button class="link" onClick={() => host.locateData()}>
              Locate file…
            </button>
          )}
          <button class="link" onClick={() => setAttempt(attempt + 1)}>
            Try again
          </button>
        </>
      ) : (
        <>
          <output>{size}</output>
          <input
            ref={input}
            type="range"
            aria-label="Tree size"
            aria-valuetext={size}
            aria-disabled={busy}
            min={0}
            max={notches.length - 1}
            value={moved ?? resting}
            onPointerDown={() => (byKey.current = false)}
            onKeyDown={({ key, currentTarget }) => {
              byKey.current = true;
              if (key === 'Enter') void keep(currentTarget.valueAsNumber);
            }}
            onInput={({ currentTarget }) => move(currentTarget)}
            onChange={({ currentTarget }) => void (byKey.current || keep(currentTarget.valueAsNumber))}
          />
          <span class="muted view-clipped">{hint}</span>
        </>
      )}
      <IconButton icon="close" label="Close the size slider" onClick={onClose} />
    </section>
  );
}
