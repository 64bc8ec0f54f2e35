import type { Decision } from '../../model/decision';
import type { SizePoint } from '../../model/scoreSchema';
import type { Settings, Sizing } from '../../model/training';
import type { Tree } from '../../model/tree';
import { sharedInt32 } from '../../table/table';
import type { Dataset } from '../grow/dataset';
import type { Grown } from '../grow/grow';
import { selectRows, type Slice } from '../grow/slice';
import { growInParallel } from '../parallel/growInParallel';
import type { Pool } from '../parallel/pool';
import { sortRows } from '../parallel/sortRows';
import type { PruneListener } from '../prune/types';
import type { Splitter } from './splitter';

/** Told what training does, when it is being debugged. */
export interface Recorder {
  grown: (grown: Grown) => void;
  pruned: PruneListener;
}

/** What the trees of one training share. */
export interface Run {
  data: Dataset;
  /** For the finished trees. Growing and pruning know costs only as weights. */
  decision?: Decision;
  settings: Settings;
  splitter: Splitter;
  /** Every training row, sorted once for all the trees of the job. */
  sorted: Slice;
  /** Trees on only some of the rows take turns here. Memory of their own would await every thread's collector. */
  room: Int32Array;
  pool: Pool;
  recorder?: Recorder;
  /** Hears how far a long search has come, from 0 to 1. */
  onSearch?: (fraction: number) => void;
}

export async function startRun(
  job: Pick<Run, 'data' | 'decision' | 'settings' | 'splitter' | 'pool' | 'onSearch'>,
  rows: Int32Array,
): Promise<Run> {
  const sorted = await sortRows(job.data, rows, job.pool);
  return { ...job, sorted, room: sharedInt32(sorted.entries.length) };
}

/** Grows one tree on every thread. If the rows are all of `sorted`, it uses that up. */
export function growOn({ data, settings, sorted, room, pool }: Run, rows: Int32Array): Promise<Grown> {
  const slice = rows.length === sorted.count ? sorted : selectRows(sorted, rows, room);
  return growInParallel(data, settings, slice, pool);
}

/** A finished tree. */
export interface Fit {
  tree: Tree;
  sizing: Sizing;
  sizeCurve?: SizePoint[];
  /** Those that it was grown with, where fitting had a choice. */
  settings?: Settings;
}
