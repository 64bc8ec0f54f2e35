import {
  ContinuedEvent,
  DebugSession,
  Event,
  Handles,
  InitializedEvent,
  TerminatedEvent,
} from '@vscode/debugadapter';
import type { DebugProtocol as Dap } from '@vscode/debugprotocol';
import { EXCEPTIONS, type ExceptionName, type Variable } from '../tasks/debugging/debuggee';
import type { Motion } from '../tasks/debugging/stepper';
import type { Halt, Runtime } from './runtime';

const THREAD = 1;

export interface Subject {
  kind: 'training' | 'prediction';
  /** The outline, whose line n + 1 is node n. The same number is the id of the node's frame. */
  source: { name: string; path: string };
}

type Arguments<Request extends Dap.Request> = Request['arguments'];
type Handler = (args: never) => unknown;

/** Turns the debug protocol's requests into calls on a runtime. */
export class Adapter extends DebugSession {
  private readonly containers = new Handles<() => Promise<Variable[]> | Variable[]>();
  private last?: Halt;

  /** Each request's handler gives the body of its response. */
  private readonly handlers: Record<string, Handler> = {
    initialize: () => this.capabilities(),
    launch: () => this.sendEvent(new InitializedEvent()),
    configurationDone: () => this.report(this.runtime.halt('entry')),
    disconnect: () => this.runtime.close(),
    setBreakpoints: (args: Arguments<Dap.SetBreakpointsRequest>) => this.setBreakpoints(args),
    setExceptionBreakpoints: ({ filters }: Arguments<Dap.SetExceptionBreakpointsRequest>) => {
      this.runtime.stops.exceptions = filters as ExceptionName[];
    },
    stepIn: () => this.move('into'),
    next: () => this.move('over'),
    stepOut: () => this.move('out'),
    continue: () => this.move('continue'),
    stepBack: () => this.move('back'),
    reverseContinue: () => this.move('reverse'),
    restart: () => this.rerun(this.runtime.move('restart')),
    pause: () => this.runtime.pause(),
    threads: () => ({ threads: [{ id: THREAD, name: this.subject.kind }] }),
    stackTrace: (args: Arguments<Dap.StackTraceRequest>) => this.stackTrace(args),
    scopes: (args: Arguments<Dap.ScopesRequest>) => this.scopes(args),
    variables: async ({ variablesReference }: Arguments<Dap.VariablesRequest>) => ({
      variables: (await this.containers.get(variablesReference, () => [])()).map((each) => this.expose(each)),
    }),
    setVariable: (args: Arguments<Dap.SetVariableRequest>) => this.setVariable(args),
    evaluate: (args: Arguments<Dap.EvaluateRequest>) => this.evaluate(args),
    exceptionInfo: () => {
      const exception = this.last?.exception;
      if (!exception) throw new Error('The run did not stop on an exception.');
      return {
        exceptionId: EXCEPTIONS[exception.name].label,
        description: exception.text,
        breakMode: 'always',
      };
    },
  };

  constructor(
    private readonly runtime: Runtime,
    private readonly subject: Subject,
  ) {
    super();
  }

  protected override dispatchRequest({ seq, command, arguments: args }: Dap.Request): void {
    const response = { seq: 0, type: 'response', request_seq: seq, command };
    void new Promise((resolve) => {
      if (!Object.hasOwn(this.handlers, command)) throw new Error(`The tree debugger has no "${command}".`);
      resolve(this.handlers[command](args as never));
    }).then(
      (body) => this.sendResponse({ ...response, success: true, body: body ?? {} }),
      ({ message }: Error) => this.sendResponse({ ...response, success: false, message }),
    );
  }

  private capabilities(): Dap.Capabilities {
    const predicts = this.subject.kind === 'prediction';
    const filters = Object.entries(EXCEPTIONS).map(([filter, words]) => ({
      filter,
      ...words,
      default: filter === 'wrong',
    }));
    return {
      supportsConfigurationDoneRequest: true,
      supportsStepBack: true,
      supportsRestartRequest: true,
      supportsEvaluateForHovers: true,
      supportsSetVariable: predicts,
      supportsExceptionInfoRequest: predicts,
      exceptionBreakpointFilters: predicts ? filters : [],
    };
  }

  private move(motion: Motion): void {
    this.report(this.runtime.move(motion));
  }

  /** For a request that the client does not take for a motion, and so keeps its banner and its call stack. */
  private rerun(ending: Promise<Halt | undefined>): void {
    const continued = new ContinuedEvent(THREAD, true);
    this.report(ending.finally(() => this.sendEvent(continued)));
  }

  /** Tells the client how a motion ended. That takes a trip to the worker, so the response goes first. */
  private report(ending: Promise<Halt | undefined>): void {
    ending.then(
      (halt) => {
        this.last = halt;
        this.containers.reset();
        if (!halt) return this.sendEvent(new TerminatedEvent());
        const { reason, status, remark, exception } = halt;
        if (remark) this.sendEvent(new Event('output', { category: 'stdout', output: `${remark}\n` }));
        const body = {
          reason,
          description: status,
          text: exception?.text,
          threadId: THREAD,
          allThreadsStopped: true,
        };
        this.sendEvent(new Event('stopped', body));
      },
      ({ message }: Error) => {
        if (this.runtime.isClosed) return;
        this.sendEvent(
          new Event('output', { category: 'important', output: `Debugging stopped: ${message}\n` }),
        );
        this.sendEvent(new TerminatedEvent());
      },
    );
  }

  private setBreakpoints({
    source,
    breakpoints = [],
  }: Dap.SetBreakpointsArguments): Dap.SetBreakpointsResponse['body'] {
    const verified = source.path === this.subject.source.path;
    if (verified) this.runtime.stops.lines = breakpoints.map(({ line }) => line);
    const message = verified ? undefined : 'This is not the outline that is being debugged.';
    return { breakpoints: breakpoints.map(({ line }) => ({ verified, line, message })) };
  }

  private async stackTrace({
    startFrame = 0,
    levels,
  }: Dap.StackTraceArguments): Promise<Dap.StackTraceResponse['body']> {
    const { frames, total } = await this.runtime.ask((worker) =>
      worker.debugStack(startFrame, levels || Infinity),
    );
    const { source } = this.subject;
    return {
      stackFrames: frames.map(({ node, name }) => ({
        id: node + 1,
        name,
        source,
        line: node + 1,
        column: 1,
      })),
      totalFrames: total,
    };
  }

  private async scopes({ frameId }: Dap.ScopesArguments): Promise<Dap.ScopesResponse['body']> {
    const { ask } = this.runtime;
    const scopes = (await ask((worker) => worker.debugScopes(frameId - 1))).map((name) => ({
      name,
      variablesReference: this.containers.create(() =>
        ask((worker) => worker.debugVariables(frameId - 1, name)),
      ),
      expensive: false,
    }));
    return { scopes };
  }

  private expose({ name, value, children, editable }: Variable): Dap.Variable {
    return {
      name,
      value,
      variablesReference: children ? this.containers.create(() => children) : 0,
      presentationHint: editable ? undefined : { attributes: ['readOnly'] },
    };
  }

  private async setVariable({
    variablesReference,
    name,
    value,
  }: Dap.SetVariableArguments): Promise<{ value: string }> {
    const variables = await this.containers.get(variablesReference, () => [])();
    if (!variables.some((each) => each.name === name && each.editable)) {
      throw new Error("Only the row's values can be changed.");
    }
    const read = await this.runtime.ask((worker) => worker.debugSetValue(name, value));
    this.rerun(this.runtime.review());
    return { value: read };
  }

  /** An expression is the name of a variable, in any letter case. */
  private async evaluate({
    expression,
    frameId = 1,
  }: Dap.EvaluateArguments): Promise<Dap.EvaluateResponse['body']> {
    const { ask } = this.runtime;
    const wanted = expression.trim();
    const scopes = await ask((worker) => worker.debugScopes(frameId - 1));
    const all = (
      await Promise.all(scopes.map((scope) => ask((worker) => worker.debugVariables(frameId - 1, scope))))
    ).flat();
    const found =
      all.find(({ name }) => name === wanted) ??
      all.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
    if (!found) throw new Error(`"${wanted}" is not the name of a column or a variable here.`);
    return { result: found.value, variablesReference: this.expose(found).variablesReference };
  }
}
