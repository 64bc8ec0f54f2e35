import type { Split } from '../../model/node';
import type { NodeArrays } from '../../model/nodeArrays';
import type { Settings } from '../../model/training';
import { TreeWriter } from '../../model/treeWriter';
import type { FoldRows } from '../fit/splitter';
import { Builder, type Bud } from '../grow/builder';
import type { Dataset } from '../grow/dataset';
import { growDepthFirst, growRows, type Grown } from '../grow/grow';
import type { Growth } from '../grow/growth';
import { Partitioner, type Seam } from '../grow/partitioner';
import { selectRows, type Slice } from '../grow/slice';
import { Sorter } from '../grow/sorter';
import { testSizes, type LookaheadFold } from '../lookahead/testSizes';
import { lossCurves, type LossCurve } from '../prune/lossCurve';
import type { ObjectiveName } from '../prune/objectives';
import type { Candidate } from '../search/candidate';
import { rulesOf } from '../search/rules';
import { SplitSearch } from '../search/splitSearch';

interface MoveInput {
  data: Dataset;
  slice: Slice;
  split: Split;
  seam: Seam | undefined;
  children: Slice[];
}

interface SubtreesInput {
  growth: Growth;
  buds: Bud[];
  rooms: NodeArrays[];
}

interface FoldsInput {
  data: Dataset;
  settings: Settings;
  sorted: Slice;
  rows: Int32Array;
  folds: FoldRows[];
  objectives: ObjectiveName[];
}

/** The work that threads share. Each entry sets itself up once on a thread, then runs parts by number. */
export const JOBS = {
  /** A part sorts one list. */
  sort({ data, slice }: { data: Dataset; slice: Slice }): (part: number) => void {
    const sorter = new Sorter(slice.count);
    const numeric = data.features.filter(({ list }) => list > 0);
    return (part) => sorter.sortList(slice, numeric[part].list, numeric[part].values);
  },

  /** A part searches one feature of a large node. */
  search({ growth, bud }: { growth: Growth; bud: Bud }): (part: number) => Candidate {
    const search = new SplitSearch(rulesOf(growth));
    search.node.focus(bud.slice, bud.node);
    let floor = -Infinity;
    return (part) => {
      floor = search.raiseFloor(floor, search.searchFeature(part, floor));
      return search.candidates[part];
    };
  },

  /** A part divides one sorted list of a large node. */
  move({ data, slice, split, seam, children }: MoveInput): (part: number) => void {
    const partitioner = new Partitioner(data, slice.count);
    partitioner.resume(slice, split, seam, children);
    return (part) => partitioner.moveList(slice, part + 1);
  },

  /** A part grows one bud into its room. The largest comes first. */
  subtrees({ growth, buds, rooms }: SubtreesInput): (part: number) => NodeArrays {
    const builder = new Builder(growth, buds[0].slice.count);
    return (part) =>
      growDepthFirst(
        builder,
        builder.bud(buds[part].slice, buds[part].depth),
        new TreeWriter(0, rooms[part]),
      );
  },

  /** A part searches whole trees for one fold. */
  lookahead({
    data,
    settings,
    sorted,
    folds,
  }: Omit<FoldsInput, 'rows' | 'objectives'>): (part: number) => LookaheadFold {
    return (part) => testSizes(data, settings, selectRows(sorted, folds[part].train), folds[part].test);
  },

  /** Part 0 grows the tree on every row. Each other part grows one for a fold, and tests its sizes. */
  folds({
    data,
    settings,
    sorted,
    rows,
    folds,
    objectives,
  }: FoldsInput): (part: number) => { grown?: Grown; curves: LossCurve[] } {
    const room = new Int32Array(sorted.lists * rows.length);
    const growOn = (some: Int32Array): Grown => growRows(data, settings, selectRows(sorted, some, room));
    return (part) => {
      if (part === 0) return { grown: growOn(rows), curves: [] };
      const { train, test } = folds[part - 1];
      return {
        curves: lossCurves(growOn(train), objectives, data, test),
      };
    };
  },
};
