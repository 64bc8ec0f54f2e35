import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { ladderOf, ladderTree, roomToGrow, unpackShoots } from '../../explain/ladder';
import type { Shoots } from '../../explain/types';
import { MOST_LOOKAHEAD_LEAVES } from '../../learn/fit/settings';
import type { Model } from '../../model/model';
import type { Tree } from '../../model/tree';
import { countOf } from '../../present/numbers';
import type { FromData, HostApi, Ticket } from '../../present/protocol';
import { IconButton } from '../Icon';
import type { Refusal } from '../panels/host/FromHost';
import { settle, useAnswer } from '../panels/host/useAnswer';
import { BetterTree } from './BetterTree';

interface SizeSliderProps {
  /** The document's. */
  model: Model;
  /** The leaves of the tree that is drawn. */
  leaves: number;
  host: HostApi;
  onPreview: (model: Model | undefined) => void;
  onClose: () => void;
}

/** Where the user has put the slider. It counts the splits of one tree's ladder, and lapses with that tree. */
interface Choice {
  tree: Tree;
  splits: number;
  isKept?: boolean;
  refusal?: Refusal;
}

/** Every small size has a notch; larger ones are about this far apart. */
const GROWTH = 1.04;

function notchesOf(current: number, most: number): number[] {
  const notches = new Set([current, most]);
  for (let splits = 0; splits < most; splits = Math.max(splits + 1, Math.floor(splits * GROWTH))) {
    notches.add(splits);
  }
  return [...notches].sort((a, b) => a - b);
}

async function askShoots(host: HostApi, ticket: Ticket): Promise<FromData<Shoots | undefined>> {
  const answer = await host.shoots(ticket);
  return answer.status === 'ok' ? { status: 'ok', value: unpackShoots(answer.value) } : answer;
}

/**
 * Redraws as it moves. Letting go makes one edit; with the keyboard, Enter does. Smaller sizes show at once,
 * and a larger one as soon as the host has grown it.
 */
export function SizeSlider({ model, leaves, host, onPreview, onClose }: SizeSliderProps): JSX.Element {
  const [tree] = model.trees;
  const { answer, retry, withdraw } = useAnswer(host, (ticket) => askShoots(host, ticket), [tree]);
  const [lastChoice, setChoice] = useState<Choice>();
  const [searched, setSearched] = useState<Tree>();
  const byKey = useRef(false);
  const input = useRef<HTMLInputElement>(null);
  const choice = lastChoice?.tree === tree ? lastChoice : undefined;
  const refusal = choice?.refusal ?? (answer?.status === 'ok' ? undefined : answer);

  const shoots = answer?.status === 'ok' ? answer.value : undefined;
  const ladder = useMemo(() => ladderOf(tree, shoots), [tree, shoots]);
  const room = useMemo(() => roomToGrow(tree), [tree]);
  const most = answer ? ladder.order.length : ladder.current + room;
  const notches = useMemo(() => notchesOf(ladder.current, most), [ladder, most]);
  const splits = choice && !refusal ? Math.min(choice.splits, most) : ladder.current;
  const notch = notches.findLastIndex((each) => each <= splits);
  const isMoved = splits !== ladder.current;
  const isGrown = splits <= ladder.order.length;
  const isKept = isMoved && choice?.isKept === true;

  useLayoutEffect(() => {
    if (isGrown)
      onPreview(isMoved ? { ...(shoots?.model ?? model), trees: [ladderTree(ladder, splits)] } : undefined);
  }, [ladder, splits]);
  useLayoutEffect(() => {
    if (!isKept || !isGrown) return;
    withdraw();
    void settle(host.edit({ kind: 'resize', splits })).then((result) => {
      if (result.status !== 'ok') setChoice({ tree, splits, refusal: result });
    });
  }, [isKept && isGrown]);
  useEffect(() => input.current?.focus(), [searched]);
  useEffect(() => () => onPreview(undefined), []);

  const choose = (slider: HTMLInputElement, keep: boolean): void => {
    if (isKept) slider.valueAsNumber = notch;
    else setChoice({ tree, splits: notches[slider.valueAsNumber], isKept: keep });
  };
  const tryAgain = (): void => {
    setChoice(undefined);
    retry();
  };

  const canSearch = tree.size > 1 && tree.leaves[0] <= MOST_LOOKAHEAD_LEAVES;
  const size = countOf(leaves, 'leaf', 'leaves');
  const hint =
    isKept || !isGrown
      ? 'Working…'
      : isMoved
        ? `${byKey.current ? 'Press Enter' : 'Let go'} to keep this size`
        : '';
  return (
    <section
      class="view-strip view-size"
      aria-label="Tree size"
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
    >
      {searched === tree ? (
        <BetterTree {...{ model, host, onPreview }} onDone={() => setSearched(undefined)} />
      ) : refusal ? (
        <>
          <span role="alert">{refusal.message}</span>
          {refusal.status !== 'failed' && (
            <button class="link" onClick={() => host.locateData()}>
              Locate file…
            </button>
          )}
          <button class="link" onClick={tryAgain}>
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
            aria-disabled={isKept}
            min={0}
            max={notches.length - 1}
            value={notch}
            onPointerDown={() => (byKey.current = false)}
            onKeyDown={({ key, currentTarget }) => {
              byKey.current = true;
              if (key === 'Enter') choose(currentTarget, true);
            }}
            onInput={({ currentTarget }) => choose(currentTarget, false)}
            onChange={({ currentTarget }) => byKey.current || choose(currentTarget, true)}
          />
          {canSearch && !isMoved && (
            <button class="link" onClick={() => setSearched(tree)}>
              Find a better tree of this size
            </button>
          )}
          <span class="muted view-clipped">{hint}</span>
        </>
      )}
      <IconButton icon="close" label="Close the size slider" onClick={onClose} />
    </section>
  );
}
