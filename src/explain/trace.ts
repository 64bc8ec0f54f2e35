import { fitModel } from '../assess/fitModel';
import type { TrainOptions } from '../base/options';
import type { Grown } from '../learn/grow/grow';
import type { PruneStep } from '../learn/prune/types';
import { Tree } from '../model/tree';
import type { TrainingTable } from '../table/table';
import type { TrainingTrace } from './types';

/** Trains as usual, and keeps a record of what the builder and the pruner did. */
export async function traceTraining(
  table: TrainingTable,
  options: TrainOptions,
  dataPath: string,
): Promise<TrainingTrace> {
  let grown: Grown = { nodes: [] };
  const pruning: PruneStep[] = [];
  const model = await fitModel(table, options, {
    dataPath,
    recorder: { grown: (result) => (grown = result), pruned: (step) => pruning.push(step) },
  });
  return { grown: grown.nodes, growthOrder: growthOrderOf(grown), pruning, model };
}

function growthOrderOf({ nodes, splits }: Grown): number[] {
  const preOrder = nodes.map((_, index) => index);
  if (!splits?.length) return preOrder;
  // Best first, a leaf is settled when it appears, unless it waits in vain for its turn to split.
  const tree = new Tree(nodes);
  const indexOf = new Map(nodes.map((node, index) => [node, index]));
  const waited = (index: number): boolean => nodes[index].stop?.reason === 'max-leaves';
  const order = splits.flatMap((split) => {
    const index = indexOf.get(split) as number;
    return [index, ...tree.children(index).filter((child) => !nodes[child].split && !waited(child))];
  });
  return order.concat(preOrder.filter(waited));
}
