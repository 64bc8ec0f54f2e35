import { fitModel } from '../assess/fitModel';
import type { TrainOptions } from '../base/options';
import type { Grown } from '../learn/grow/grow';
import type { PruneStep } from '../learn/prune/pruneStep';
import { Tree } from '../model/tree';
import type { TrainingTable } from '../table/table';
import type { TrainingTrace } from './types';

/** Trains as usual, and keeps a record of what the builder and the pruner did. */
export async function traceTraining(
  table: TrainingTable,
  options: TrainOptions,
  dataPath: string,
): Promise<TrainingTrace> {
  const grown: Grown[] = [];
  const pruning: PruneStep[] = [];
  const model = await fitModel(table, options, {
    dataPath,
    recorder: { grown: (result) => grown.push(result), pruned: (step) => pruning.push(step) },
  });
  const tree = new Tree(grown[0].nodes);
  return { grown: tree, growthOrder: growthOrderOf(tree, grown[0].splits), pruning, model };
}

function growthOrderOf(tree: Tree, splits: number[] = []): number[] {
  if (splits.length === 0) return tree.indices();
  // Best first, a leaf is settled when it appears, unless it waits in vain for its turn to split.
  const waited = (index: number): boolean => tree.node(index).stop?.reason === 'max-leaves';
  const order = splits.flatMap((index) => [
    index,
    ...tree.children(index).filter((child) => tree.isLeaf(child) && !waited(child)),
  ]);
  return order.concat(tree.indices().filter(waited));
}
