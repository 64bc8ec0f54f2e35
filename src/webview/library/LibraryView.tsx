import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { parseModel } from '../../model/file/read';
import { Predictor } from '../../model/predictor';
import type { NodePath, Tree } from '../../model/tree';
import type { Overview, Why } from '../../present/libraries/protocol';
import { formatCount } from '../../present/numbers';
import type { FromData, HostApi } from '../../present/protocol';
import { IconButton } from '../Icon';
import { useAnswer } from '../panels/host/useAnswer';
import { Unreadable } from '../shell/Unreadable';
import { View, type ViewProps } from '../shell/View';
import { OverviewPage } from './OverviewPage';

interface Props extends Omit<ViewProps, 'document' | 'member'> {
  /** The document's text, which only the worker can read. */
  text: string;
  why: Why | undefined;
  /** The tree that is open. Without one, an ensemble shows its overview. */
  opened: number | undefined;
  onOpen: (tree: number | undefined) => void;
}

/** The host's answer, or until there is one the answer before, so that the page does not blink. */
function useLatest<Value>(
  host: HostApi | undefined,
  ask: () => Promise<FromData<Value>>,
  about: unknown[],
): FromData<Value> | undefined {
  const { answer } = useAnswer(host, ask, about);
  const latest = useRef(answer);
  return (latest.current = host && (answer ?? latest.current));
}

/** Another library's model, or any of many trees. The view holds one tree at a time. */
export function LibraryView({ text, why, opened, onOpen, ...shared }: Props): VNode {
  const { host } = shared;
  const answer = useLatest(host, () => host.overview(), [text]);
  const overview = answer?.status === 'ok' ? answer.value : undefined;
  const whole = useMemo(
    () => overview && { ...parseModel(overview.text), columns: overview.columns },
    [overview],
  );
  if (answer && answer.status !== 'ok') return <Unreadable message={answer.message} />;
  if (!overview || !whole) return <p class="l-waiting muted">Reading the model…</p>;
  const count = overview.trees.length;
  const index = !whole.combine ? 0 : opened !== undefined && opened < count ? opened : undefined;
  return (
    <div class="l-frame">
      {whole.combine && (
        <OverviewPage
          {...{ overview, host }}
          model={whole}
          analysis={shared.analysis}
          hidden={index !== undefined}
          onTree={onOpen}
        />
      )}
      {whole.combine && index !== undefined && <TreeStrip {...{ overview, index, onOpen }} />}
      {index !== undefined && <Member {...{ ...shared, text, why }} member={{ index, whole }} />}
    </div>
  );
}

function TreeStrip({
  overview,
  index,
  onOpen,
}: {
  overview: Overview;
  index: number;
  onOpen: Props['onOpen'];
}): VNode {
  const count = overview.trees.length;
  const go = (tree: number): void => onOpen(Math.max(0, Math.min(count - 1, tree)));
  return (
    <nav class="view-strip l-strip" aria-label="Trees">
      <button class="link" onClick={() => onOpen(undefined)}>
        ‹ Overview
      </button>
      <label>
        Tree{' '}
        <input
          type="number"
          min={1}
          max={count}
          value={index + 1}
          onChange={({ currentTarget }) => go(Math.round(Number(currentTarget.value)) - 1)}
        />{' '}
        of {formatCount(count)}
      </label>
      <IconButton icon="up" label="Previous tree" onClick={() => go(index - 1)} />
      <IconButton icon="down" label="Next tree" onClick={() => go(index + 1)} />
    </nav>
  );
}

/** The paths to light in a tree: as far as the debugger has come, or else to the explained row's leaves. */
function pathsOf({ step, row }: Why, tree: Tree, index: number): NodePath[] {
  if (step?.tree === index) return [step.path];
  return new Predictor(tree)
    .predict((column) => row[column] ?? NaN)
    .arrivals.map(({ leaf }) => tree.pathOf(leaf));
}

type MemberProps = Omit<ViewProps, 'document'> &
  Pick<Props, 'text' | 'why'> &
  Required<Pick<ViewProps, 'member'>>;

function Member({ text, why, member, ...shared }: MemberProps): VNode {
  const { host } = shared;
  const answer = useLatest(host, () => host.member(member.index), [text, member.index]);
  const loaded = useMemo(() => {
    if (answer?.status !== 'ok') return undefined;
    const model = parseModel(answer.value.text);
    return { document: { model, tree: model.trees[0] }, member: { ...member, index: answer.value.index } };
  }, [answer]);
  const lit = useMemo(
    () => (why?.trees && loaded ? pathsOf(why, loaded.document.tree, loaded.member.index) : []),
    [why, loaded],
  );
  if (answer && answer.status !== 'ok') return <Unreadable message={answer.message} />;
  if (!loaded) return <p class="l-waiting muted">Reading the tree…</p>;
  return (
    <View
      key={loaded.member.index}
      {...shared}
      {...loaded}
      analysis={member.whole.combine ? undefined : shared.analysis}
      highlight={member.whole.combine ? lit : shared.highlight}
    />
  );
}
