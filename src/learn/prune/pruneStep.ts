import type { Stop } from '../../model/node';
import type { Tree } from '../../model/tree';

/** One pruning decision. Nodes are indices into the grown tree. */
export interface PruneStep {
  node: number;
  /** `raise` puts the node's largest branch in its place. */
  action: 'keep' | 'collapse' | 'raise';
  /** The figures weighed, as the leaf records them when the action is `collapse`. */
  evidence: Stop;
  /** For `raise`: the branch, its estimated errors on all the node's rows, and the recounted subtree, with each node's origin. */
  raised?: { node: number; error: number; tree: Tree; origins: number[] };
}

/** Told of each decision, when training is being debugged. */
export type PruneListener = (step: PruneStep) => void;
