// Stands in for src/extension. It is all that the view's tests know of the worker's API.
import path from 'node:path';
import { root } from '../../scripts/shell.mjs';
import { WorkerThread } from '../../src/tasks/worker/thread';
import { revisedOptions, viewRequests } from '../../src/tasks/api/viewRequests';

/** What only VS Code can do. The calls are recorded in `asked`. */
const EDITOR_CALLS = [
  'openRows',
  'revealRow',
  'locateData',
  'copy',
  'exportAs',
  'run',
  'varyAnalysis',
  'closeWhy',
];

/** One tree, held by the real worker. */
export class Host {
  /** The view's API, once a page has loaded. */
  view;
  /** Each call as `[name, ...arguments]`. */
  asked = [];
  /** The model's text after each edit. */
  history = [];
  thread = new WorkerThread(path.join(root, 'dist/worker.js'));
  /** Files but the training file, by link. */
  others = new Map();
  links = {
    stampOf: async (link) => (this.others.get(link) ?? this.source)?.name,
    sourceOf: async (link) => this.others.get(link) ?? this.source,
  };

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
    ...viewRequests(this),
    closeAnalysis: () => void this.view.showAnalysis(null),
    retrain: async (changes, cleared) =>
      this.train(revisedOptions((await this.ask((api) => api.summary())).options, changes, cleared)),
    ...Object.fromEntries(
      EDITOR_CALLS.map((name) => [name, (...args) => void this.asked.push([name, ...args])]),
    ),
  };

  ask(work, signal) {
    return this.thread.call(work, { links: this.links, signal });
  }

  search = this.ask;

  async edit(work) {
    await this.open(await this.ask(work));
  }

  async train(options) {
    const { name } = this.source;
    await this.ask((api) => api.train(this.source, options, { link: name, stamp: name }));
    await this.edit((api) => api.modelText());
  }

  async undo() {
    this.history.pop();
    await this.open(this.history.pop());
  }

  /** As "Evaluate on file..." does. */
  async evaluate(file) {
    const source = { name: path.basename(file), path: file };
    this.others.set(source.name, source);
    await this.edit(async (api) =>
      api.keepEvaluation((await api.evaluate({ source }, source.name)).evaluation),
    );
  }

  /** As the commands for a model in use do. */
  async analyse(request) {
    const { analysis } = await this.ask((api) => api.analyse(request));
    if (request.kind === 'errors') await this.edit((api) => api.modelText());
    this.analysedRequest = async () => request;
    await this.view.showAnalysis({ ...analysis, link: analysis.file });
  }

  async open(text) {
    this.history.push(text);
    await this.ask((api) => api.setModel(text));
    await this.view?.showModel(text);
  }

  close() {
    this.thread.dispose();
  }
}
