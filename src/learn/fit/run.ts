import type { Decision } from '../../model/decision';
import type { SizePoint } from '../../model/scoreSchema';
import type { Settings, Sizing } from '../../model/training';
import type { Tree } from '../../model/tree';
import type { Dataset } from '../grow/dataset';
import type { Grown } from '../grow/grow';
import { growInParallel } from '../parallel/growInParallel';
import type { Pool } from '../parallel/pool';
import { sortRows } from '../parallel/sortRows';
import type { PruneListener } from '../prune/pruneStep';
import { SortedRows } from './sortedRows';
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
  sorted: SortedRows;
  pool: Pool;
  recorder?: Recorder;
  /** Hears how far a long search has come, from 0 to 1. */
  onSearch?: (fraction: number) => void;
}

export async function startRun(
  job: Pick<Run, 'data' | 'decision' | 'settings' | 'splitter' | 'pool' | 'onSearch'>,
  rows: Int32Array,
): Promise<Run> {
  return { ...job, sorted: new SortedRows(await sortRows(job.data, rows, job.pool)) };
}

/** Grows one tree on every thread. */
export function growOn({ data, settings, sorted, pool }: Run, rows: Int32Array): Promise<Grown> {
  return growInParallel(data, settings, sorted.take(rows), pool);
}

/** A finished tree. */
export interface Fit {
  tree: Tree;
  sizing: Sizing;
  sizeCurve?: SizePoint[];
  /** Those that it was grown with, where fitting had a choice. */
  settings?: Settings;
}
