import type { Debuggee, Exception, ExceptionName, Variable } from './debuggee';

export type Motion = 'into' | 'over' | 'out' | 'continue' | 'back' | 'reverse' | 'restart';

/** What ends a motion early. */
export interface Stops {
  /** Lines of the outline, from 1. */
  lines: number[];
  exceptions: ExceptionName[];
}

/** How a stretch of a motion ended. `playing` and `running` have further to go; `exit` stepped off the end. */
export type MotionOutcome =
  | { reason: 'entry' | 'step' | 'breakpoint' | 'end' | 'exit' | 'playing' | 'running' }
  | { reason: 'exception'; exception: Exception };

export interface Frame {
  node: number;
  name: string;
}

/** So many steps take a moment, after which a pause can be heard. */
const STRETCH = 20_000;

/** Moves a debuggee by the debugger's motions, a stretch at a time. */
export class Stepper {
  private motion: Motion = 'into';
  private arrived = (): boolean => true;
  private moved = false;

  constructor(readonly debuggee: Debuggee) {}

  begin(motion: Motion): void {
    this.motion = motion;
    this.moved = false;
    if (motion === 'restart') this.debuggee.reset?.();
    const isSingle = motion === 'into' || motion === 'back';
    this.arrived = motion === 'over' || motion === 'out' ? this.debuggee.goal(motion) : () => isSingle;
  }

  advance(stops: Stops): MotionOutcome {
    const { debuggee, motion } = this;
    const direction = motion === 'back' || motion === 'reverse' || motion === 'restart' ? -1 : 1;
    const stride = motion === 'continue' ? debuggee.stride : undefined;
    const lines = new Set(stops.lines);
    for (let steps = stride ?? STRETCH; steps > 0; steps--) {
      if (!debuggee.step(direction)) return { reason: direction < 0 ? 'entry' : this.moved ? 'end' : 'exit' };
      this.moved = true;
      if (motion === 'restart') continue;
      const exception = this.exception(stops);
      if (exception) return { reason: 'exception', exception };
      if (lines.has(debuggee.node + 1)) return { reason: 'breakpoint' };
      if (this.arrived()) return { reason: 'step' };
    }
    return { reason: stride ? 'playing' : 'running' };
  }

  /** The event at the current node, if it is one to stop at. */
  exception({ exceptions }: Stops): Exception | undefined {
    const exception = exceptions.length > 0 ? this.debuggee.exception() : undefined;
    return exception && exceptions.includes(exception.name) ? exception : undefined;
  }

  /** The path to the current node, deepest first. */
  stack(start: number, count: number): { frames: Frame[]; total: number } {
    const nodes = this.debuggee.lineage().reverse();
    const frames = nodes
      .slice(start, start + count)
      .map((node) => ({ node, name: this.debuggee.frameName(node) }));
    return { frames, total: nodes.length };
  }

  /** None for a node that the run has left, which a late request may still ask about. */
  scopes(node: number): Map<string, () => Variable[]> {
    return this.debuggee.lineage().includes(node) ? this.debuggee.scopes(node) : new Map<string, never>();
  }
}
