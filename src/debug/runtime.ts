import type { Work } from '../tasks/api/api';
import type { Exception, Picture } from '../tasks/debugging/debuggee';
import type { Motion, Stops } from '../tasks/debugging/stepper';

/** Puts a question to the worker that holds the run. All that grows with the tree happens there. */
export type Ask = <Result>(work: Work<Result>) => Promise<Result>;

export interface Halt {
  reason: 'entry' | 'step' | 'breakpoint' | 'exception' | 'pause' | 'end';
  /** A few words on where the run is. */
  status: string;
  remark?: string;
  exception?: Exception;
}

export interface RuntimeHost {
  draw(picture: Picture): void;
  /** Waits between two pictures of a run that is being played. */
  rest(): Promise<void>;
}

/** Runs motions that can be paused, and keeps the drawn tree in step. It knows nothing of the debug protocol. */
export class Runtime {
  readonly stops: Stops = { lines: [], exceptions: [] };
  private state: 'moving' | 'paused' | 'closed' = 'paused';
  /** Settles when the motions asked for so far have ended. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly ask: Ask,
    private readonly host: RuntimeHost,
  ) {}

  get isClosed(): boolean {
    return this.state === 'closed';
  }

  /** Resolves when the motion ends; to nothing if the run is over. A motion still under way is paused first. */
  move(motion: Motion): Promise<Halt | undefined> {
    this.pause();
    const moved = this.queue.then(() => this.run(motion));
    this.queue = moved.catch(() => undefined);
    return moved;
  }

  pause(): void {
    if (this.state === 'moving') this.state = 'paused';
  }

  close(): void {
    this.state = 'closed';
  }

  /** Draws the present step. */
  async halt(reason: Halt['reason'], exception?: Exception): Promise<Halt> {
    const { picture, ...words } = await this.ask((worker) => worker.debugView());
    if (!this.isClosed) this.host.draw(picture);
    return { reason, ...words, exception };
  }

  /** Stops anew at the present step, whose row has changed. */
  async review(): Promise<Halt> {
    const exception = await this.ask((worker) => worker.debugException(this.stops));
    return this.halt(exception ? 'exception' : 'step', exception);
  }

  private async run(motion: Motion): Promise<Halt | undefined> {
    if (this.isClosed) return undefined;
    this.state = 'moving';
    await this.ask((worker) => worker.debugBegin(motion));
    while (this.state === 'moving') {
      const outcome = await this.ask((worker) => worker.debugAdvance(this.stops));
      if (outcome.reason === 'exit') return undefined;
      if (outcome.reason === 'playing') await Promise.all([this.halt('step'), this.host.rest()]);
      else if (outcome.reason !== 'running') {
        return this.halt(outcome.reason, 'exception' in outcome ? outcome.exception : undefined);
      }
    }
    return this.isClosed ? undefined : this.halt('pause');
  }
}
