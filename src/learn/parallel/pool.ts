import { JOBS } from './jobs';

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type JobOutput<Name extends JobName> = ReturnType<ReturnType<(typeof JOBS)[Name]>>;

/** Runs the parts of a job, on any threads and in any order. No result depends on which. */
export interface Pool {
  readonly threads: number;
  /** The results of parts 0 to `count - 1`. Part 0 runs on the calling thread. */
  run<Name extends JobName>(name: Name, input: JobInput<Name>, count: number): Promise<JobOutput<Name>[]>;
}

/** Sets a job up on this thread, and returns the function that runs one part of it. */
export function startJob<Name extends JobName>(
  name: Name,
  input: JobInput<Name>,
): (part: number) => JobOutput<Name> {
  return (JOBS[name] as (input: JobInput<Name>) => (part: number) => JobOutput<Name>)(input);
}

export const singleThread: Pool = {
  threads: 1,
  run(name, input, count) {
    const runPart = startJob(name, input);
    const results = Array.from({ length: count }, (_, part) => runPart(part));
    return Promise.resolve(results);
  },
};
