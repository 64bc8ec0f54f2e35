import { apiOver, type Api } from './api';
import type { Caller } from './caller';
import { Job } from './job';
import { TASKS } from './tasks';
import { TreeState } from './treeState';

/** The API, run in this thread. */
export function localApi(caller: Caller = {}, state = new TreeState()): Api {
  return apiOver(async (name, args) => {
    const job = new Job(state, caller);
    job.checkpoint();
    return await (TASKS[name] as (job: Job, ...args: unknown[]) => unknown)(job, ...args);
  });
}
