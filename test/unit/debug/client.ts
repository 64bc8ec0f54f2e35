import { readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { Adapter } from '../../../src/debug/adapter';
import { Runtime } from '../../../src/debug/runtime';
import { serializeModel } from '../../../src/model/file/write';
import { localApi } from '../../../src/tasks/api/local';
import { train } from '../../../src/tasks/train';

const source = { name: 'outline', path: 'outline:/tree' };

export function dataFile(name) {
  return readFileSync(new URL(`../../data/${name}`, import.meta.url), 'utf8');
}

/** Speaks the debug protocol to the adapter, as VS Code does to an inline one. */
class Client {
  pictures = [];
  events = [];
  /** Runs between two pictures of a run that is being played. */
  onRest = () => {};
  private seq = 0;
  private readonly waiting = new Map();

  constructor(kind, methods) {
    const ask = (work) => setImmediate().then(async () => structuredClone(await work(methods)));
    const host = { draw: (picture) => this.pictures.push(picture), rest: async () => this.onRest() };
    this.adapter = new Adapter(new Runtime(ask, host), { kind, source });
    this.adapter.onDidSendMessage((message) => {
      if (message.event) this.events.push(message.event);
      this.waiting.get(message.request_seq ?? message.event)?.(message);
    });
  }

  async request(command, args = {}) {
    const seq = ++this.seq;
    const answered = new Promise((resolve) => this.waiting.set(seq, resolve));
    this.adapter.handleMessage({ seq, type: 'request', command, arguments: args });
    const { success, message, body } = await answered;
    if (!success) throw new Error(message);
    return body;
  }

  /** Sends a request, and waits until the run stops or ends. */
  async move(command, args = { threadId: 1 }) {
    const ended = new Promise((resolve) => this.waiting.set('stopped', resolve).set('terminated', resolve));
    await this.request(command, args);
    const { event, body } = await ended;
    if (event === 'terminated') return { reason: event };
    const { stackFrames } = await this.request('stackTrace', { threadId: 1 });
    this.frames = stackFrames;
    return { reason: body.reason, status: body.description, line: stackFrames[0].line };
  }

  /** The lines that some motions stop on. */
  async lines(...commands) {
    const lines = [];
    for (const command of commands) lines.push((await this.move(command)).line);
    return lines;
  }

  async scope(name, frame = 0) {
    const { scopes } = await this.request('scopes', { frameId: this.frames[frame].id });
    return scopes.find((scope) => scope.name === name).variablesReference;
  }

  async expand(variablesReference) {
    return (await this.request('variables', { variablesReference })).variables;
  }

  async variables(scope, frame = 0) {
    const variables = await this.expand(await this.scope(scope, frame));
    return Object.fromEntries(variables.map(({ name, value }) => [name, value]));
  }

  async set(name, value) {
    return this.move('setVariable', { variablesReference: await this.scope('Row'), name, value });
  }

  breakAt(...lines) {
    return this.request('setBreakpoints', { source, breakpoints: lines.map((line) => ({ line })) });
  }

  get frame() {
    return this.pictures.at(-1).training;
  }
}

/** Trains on a CSV's text, then debugs the training, or the prediction of `rows`, another CSV's text. */
export async function debug(text, options, rows?) {
  const data = { name: 'data.csv', text };
  const { model } = await train(data, options, { dataPath: 'data.csv', threads: 1 });
  const methods = localApi({ links: { stampOf: async () => '', sourceOf: async () => data } });
  await methods.setModel(serializeModel(model));
  const { outline } = await (rows
    ? methods.debugPrediction({ source: { name: 'rows.csv', text: rows }, encoding: 'utf8' }, [
        { first: 1, last: 1e6 },
      ])
    : methods.debugTraining());
  return { model, outline, ...(await connect(rows ? 'prediction' : 'training', methods)) };
}

/** Starts a session on a run that has been launched. */
export async function connect(kind, methods) {
  const client = new Client(kind, methods);
  const capabilities = await client.request('initialize', { adapterID: 'decisionTree' });
  await client.request('launch');
  const entry = await client.move('configurationDone');
  return { client, capabilities, entry };
}
