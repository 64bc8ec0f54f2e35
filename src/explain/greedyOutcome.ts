import type { Bud } from '../learn/grow/builder';
import type { Growth } from '../learn/grow/growth';
import { Lookahead, nodesOfOutline } from '../learn/lookahead/lookahead';
import { meanTrainingError } from '../learn/lookahead/testSizes';
import { Tree } from '../model/tree';
import type { Checkpoint } from './interruptible';
import type { GreedyOutcome } from './types';

/** What greedy splitting makes of a node's rows with as many leaves as lookahead used there. */
export function greedyOutcome(
  growth: Growth,
  bud: Bud,
  subtree: Tree,
  checkpoint: Checkpoint,
): GreedyOutcome {
  const frontier = new Lookahead(growth, checkpoint).greedy(bud.slice, subtree.leaves[0], bud.depth);
  const errorOf = (tree: Tree): number => {
    const mean = meanTrainingError(tree);
    return tree.hasClasses ? mean : Math.sqrt(mean);
  };
  return {
    error: errorOf(subtree),
    greedyError: errorOf(new Tree(nodesOfOutline(frontier[frontier.length - 1]))),
  };
}
