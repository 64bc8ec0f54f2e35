import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { NodePath } from '../../model/tree';
import { nearestNode } from '../../present/place';
import type { TrainingFrame } from '../../present/protocol';
import type { Emphasis, Found } from '../canvas/boxStates';
import type { Explorer } from '../canvas/usePlace';

/** All lit paths show as far as they are drawn, but only this many unfold the tree. */
export const MOST_UNFOLDED = 12;

/** Lights up predicted rows' paths and follows the debugger. The second result puts the lights out. */
export function useEmphasis(
  explorer: Explorer,
  highlight: readonly NodePath[],
  training: TrainingFrame | null,
  found?: Found,
  isDoubtful?: Emphasis['isDoubtful'],
): [Emphasis, () => void] {
  const { tree } = explorer;
  const [cleared, setCleared] = useState<readonly NodePath[]>();
  const paths = training || cleared === highlight || highlight.length === 0 ? undefined : highlight;
  const ends = useMemo(() => [...new Set(paths?.map((path) => nearestNode(tree, path)))], [paths, tree]);
  const emphasis = useMemo((): Emphasis => {
    const lit = new Set<number>();
    for (const end of ends)
      for (let node = end; node >= 0 && !lit.has(node); node = tree.parent[node]) lit.add(node);
    return {
      found,
      isDoubtful,
      lit: paths && lit,
      current: training?.current ? tree.find(training.current) : ends.length === 1 ? ends[0] : undefined,
      pruned: training?.faded.flatMap((path) => tree.find(path) ?? []),
    };
  }, [ends, training, found, isDoubtful]);

  const wasTraining = useRef(false);
  useLayoutEffect(() => {
    // When training has finished, or is stopped, the camera is wherever its last step left it.
    const hasEnded = training ? !training.current : wasTraining.current;
    wasTraining.current = training !== null;
    const wanted = emphasis.current === undefined ? ends.slice(0, MOST_UNFOLDED) : [emphasis.current];
    if (hasEnded) explorer.reopen();
    else if (wanted.length > 0) explorer.show(wanted);
  }, [paths, training]);
  return [emphasis, () => setCleared(highlight)];
}
