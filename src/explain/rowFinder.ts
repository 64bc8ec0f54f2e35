import type { Dataset } from '../learn/grow/dataset';
import { Partitioner } from '../learn/grow/partitioner';
import { copySlice, rowsOf, selectRows, sliceOfRows, type Slice } from '../learn/grow/slice';
import { sortRowsHere } from '../learn/parallel/sortRows';
import type { Split } from '../model/node';
import type { Tree } from '../model/tree';

/** Finds the training rows at any node again, by sending them down the tree as training did. */
export class RowFinder {
  private readonly partitioner: Partitioner;
  private sorted: Slice | undefined;

  constructor(
    private readonly data: Dataset,
    private readonly rootRows: Int32Array,
  ) {
    this.partitioner = new Partitioner(data, rootRows.length);
  }

  /** The rows at a node, in table order. */
  at(tree: Tree, node: number): Slice {
    let slice = sliceOfRows(this.rootRows);
    for (const step of tree.lineage(node).slice(1)) {
      slice = this.partitioner.divide(slice, tree.split(tree.parent[step]) as Split)[tree.branch[step]];
    }
    return slice;
  }

  /** A split's branches, leaving the slice as it was. */
  divide(slice: Slice, split: Split): Slice[] {
    return this.partitioner.divide(copySlice(slice), split);
  }

  /** Every row with its sorted lists, which must not be divided. */
  sortedRoot(): Slice {
    return (this.sorted ??= sortRowsHere(this.data, this.rootRows));
  }

  /** A copy of some rows, with their sorted lists. */
  sort(slice: Slice): Slice {
    return { ...selectRows(this.sortedRoot(), rowsOf(slice)), shares: slice.shares, bounds: slice.bounds };
  }
}
