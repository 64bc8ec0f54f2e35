import { Builder, type Bud } from '../learn/grow/builder';
import type { Growth } from '../learn/grow/growth';
import type { Slice } from '../learn/grow/slice';
import type { TreeNode } from '../model/node';

/** Called between the steps of a long search. It ends the search by throwing. */
export type Checkpoint = () => void;

/** A builder that passes a checkpoint at each node that it makes. */
export class InterruptibleBuilder extends Builder {
  constructor(
    growth: Growth,
    private readonly checkpoint: Checkpoint,
  ) {
    super(growth, growth.rootRows);
  }

  override bud(slice: Slice, depth: number, node?: TreeNode): Bud {
    this.checkpoint();
    return super.bud(slice, depth, node);
  }
}
