import type { Stop } from '../../model/node';
import type { Tree } from '../../model/tree';
import { OBJECTIVES, type ObjectiveName } from './objectives';
import type { PruneListener } from './pruneStep';
import { weakestLinks, type WeakestLinks } from './weakestLinks';

/** Links whose strengths differ by less than this share go together. */
export const SAME_ALPHA = 1e-9;

/** Removes every branch that saves no more than `penalty` for each extra leaf. */
export function pruneAtPrice(
  tree: Tree,
  objective: ObjectiveName,
  penalty: number,
  reason: 'cost-complexity' | 'cross-validated',
  listener?: PruneListener,
): Tree {
  const { risk } = OBJECTIVES[objective];
  const links = weakestLinks(tree, risk);
  const goes = (node: number): boolean => links.alpha[node] <= penalty * (1 + SAME_ALPHA);
  const evidence = (node: number): Stop => {
    const leafError = risk(tree, node) / tree.weight(0);
    const branchError = Math.max(0, leafError - links.saving[node]);
    return { reason, leaves: links.extraLeaves[node] + 1, leafError, branchError, penalty };
  };
  if (listener) {
    for (const node of weakestFirst(tree, links)) {
      listener({ node, action: goes(node) ? 'collapse' : 'keep', evidence: evidence(node) });
      if (!goes(node)) break;
    }
  }
  return tree.collapse((node) => (goes(node) ? evidence(node) : undefined));
}

/** The nodes that the sequence turns into leaves, in its order. The rest go with an ancestor. */
function weakestFirst(tree: Tree, { saving, extraLeaves, alpha }: WeakestLinks): number[] {
  return tree
    .indices()
    .filter((node) => tree.split(node) && saving[node] / extraLeaves[node] <= alpha[node])
    .sort((a, b) => alpha[a] - alpha[b] || b - a);
}
