import type { Job } from './job';
import type { TASKS } from './tasks';

export type TaskName = keyof typeof TASKS;

/** The tasks as a caller sees them, in its own thread or another. */
export type Api = {
  [Name in TaskName]: (typeof TASKS)[Name] extends (job: Job, ...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

export type Work<Result> = (api: Api) => Promise<Result>;

/** An API whose every call goes to `run`. */
export function apiOver(run: (name: TaskName, args: unknown[]) => Promise<unknown>): Api {
  const task =
    (name: TaskName) =>
    (...args: unknown[]) =>
      run(name, args);
  return new Proxy({} as Api, { get: (_, name) => task(name as TaskName) });
}
