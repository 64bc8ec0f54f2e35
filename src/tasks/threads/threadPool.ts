import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { JobInput, JobName, JobOutput, Pool } from '../../learn/parallel/pool';
import { sharedInt32 } from '../../table/table';
import { runParts, type Offer, type PartResult } from './claim';

/** A helper's work is in typed arrays. In Electron, a heap with no limit of its own can end every extension. */
const HELPER_LIMITS = { maxOldGenerationSizeMb: 512 };

/** This thread and some helpers. It never waits for a helper to start, and runs one job at a time. */
export class ThreadPool implements Pool {
  private readonly helpers: Worker[];
  private job: { receive: (result: PartResult) => void; fail: (error: Error) => void } | undefined;

  constructor(
    readonly threads: number,
    helperScript = join(__dirname, 'helper.js'),
  ) {
    this.helpers = Array.from({ length: threads - 1 }, () =>
      new Worker(helperScript, { resourceLimits: HELPER_LIMITS })
        .on('message', (result: PartResult) => this.job?.receive(result))
        .on('error', (error) => this.job?.fail(error)),
    );
  }

  run<Name extends JobName>(name: Name, input: JobInput<Name>, count: number): Promise<JobOutput<Name>[]> {
    if (count === 0) return Promise.resolve([]);
    return new Promise((resolve, fail) => {
      const results = new Array<JobOutput<Name>>(count);
      let waiting = count;
      const receive = ([part, result]: PartResult): void => {
        results[part] = result as JobOutput<Name>;
        if (--waiting === 0) resolve(results);
      };
      this.job = { receive, fail };
      const offer: Offer = { name, input, count, next: sharedInt32(1).fill(1) };
      for (const helper of this.helpers.slice(0, count - 1)) helper.postMessage(offer);
      runParts(offer, 0, (...result) => receive(result));
    });
  }

  close(): void {
    for (const helper of this.helpers) void helper.terminate();
  }
}
