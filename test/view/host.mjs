// Stands in for src/extension. It is all that the view's tests know of the worker's API.
import path from 'node:path';
import { root } from '../../scripts/shell.mjs';
import { WorkerThread } from '../../src/tasks/worker/thread';
import { newWithdrawal } from '../../src/tasks/worker/withdrawal';

/** What only VS Code can do. The calls are recorded in `asked`. */
const EDITOR_CALLS = ['openRows', 'revealLine', 'locateData', 'copy', 'run'];

async function outcomeOf(job) {
  try {
    return { status: 'ok', value: await job };
  } catch (error) {
    return { status: error.kind === 'data-changed' ? 'changed' : 'failed', message: error.message };
  }
}

/** One tree, held by the real worker. */
export class Host {
  /** The view's API, once a page has loaded. */
  view;
  /** Each call as `[name, ...arguments]`. */
  asked = [];
  /** The model's text after each edit. */
  history = [];
  thread = new WorkerThread(path.join(root, 'dist/worker.js'));
  worker = this.thread.api;

  /** `source` is the training file, if there is one. */
  constructor(source) {
    this.source = source;
  }

  get text() {
    return this.history.at(-1);
  }

  /** What the view calls. */
  api = {
    ready: () => void this.view.showModel(this.text),
    inspect: (node) => outcomeOf(this.worker.inspect(node, newWithdrawal())),
    picture: (node, column) => outcomeOf(this.worker.picture(node, column, newWithdrawal())),
    rows: (...page) => outcomeOf(this.worker.rows(...page)),
    shoots: () => outcomeOf(this.worker.shoots(newWithdrawal())),
    withdraw: () => undefined,
    edit: (edit) => outcomeOf(this.edit(edit)),
    retrain: async (changes) => this.train({ ...(await this.worker.summary()).options, ...changes }),
    ...Object.fromEntries(
      EDITOR_CALLS.map((name) => [name, (...args) => void this.asked.push([name, ...args])]),
    ),
  };

  async open(text) {
    if (this.source) await this.worker.setData(this.source);
    await this.show(text);
  }

  async train(options) {
    await this.show((await this.worker.train(this.source, options, this.source.name)).text);
  }

  async edit(edit) {
    const { start, end, text } = (await this.worker.edit(edit)).change;
    await this.show(this.text.slice(0, start) + text + this.text.slice(end));
    return null;
  }

  async undo() {
    this.history.pop();
    await this.show(this.history.pop());
  }

  /** As "Evaluate on file..." does. */
  async evaluate(file) {
    const source = { name: path.basename(file), path: file };
    const { evaluation } = await this.worker.evaluate({ source, encoding: 'utf-8' });
    await this.view.showEvaluation({ ...evaluation, file: source.name });
  }

  async show(text) {
    this.history.push(text);
    await this.worker.setModel(text);
    void this.view?.showEvaluation(null);
    await this.view?.showModel(text);
  }

  close() {
    this.thread.stop();
  }
}
