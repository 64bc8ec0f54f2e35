import { InputError } from '../../base/errors';
import type { TrainOptions } from '../../base/options';
import {
  linkOfRows,
  type FromData,
  type HostApi,
  type LibraryApi,
  type ListedRows,
  type Ticket,
} from '../../present/protocol';
import type { AnalysisRequest } from '../analyses/analysisTasks';
import type { Work } from './api';

/** A tree that a view shows, in VS Code or in a test. */
export interface ViewedTree {
  /** Runs work that needs the training file. */
  search<Result>(work: Work<Result>, signal?: AbortSignal): Promise<Result>;
  ask<Result>(work: Work<Result>): Promise<Result>;
  /** Makes the text that the work gives one undoable edit. */
  edit(work: Work<string>): Promise<void>;
  /** What the analysis that is shown was asked for. It rejects if its file has changed since. */
  analysedRequest(): Promise<AnalysisRequest>;
}

export type ViewRequests = Pick<
  HostApi,
  | keyof LibraryApi
  | 'inspect'
  | 'picture'
  | 'rows'
  | 'shoots'
  | 'betterTree'
  | 'adopt'
  | 'withdraw'
  | 'edit'
  | 'evaluateAgain'
  | 'removeEvaluation'
  | 'evaluatedFile'
>;

/** What a view can ask for that needs no editor. `unloaded` gives a signal that is aborted when its page goes. */
export function viewRequests(tree: ViewedTree, unloaded?: () => AbortSignal): ViewRequests {
  const searches = new Map<Ticket, AbortController>();
  const search = <Value>(ticket: Ticket, work: Work<Value>): Promise<FromData<Value>> => {
    const own = new AbortController();
    searches.set(ticket, own);
    const signal = unloaded ? AbortSignal.any([own.signal, unloaded()]) : own.signal;
    return outcomeOf(tree.search(work, signal)).finally(() => {
      if (searches.get(ticket) === own) searches.delete(ticket);
    });
  };
  let lastEdit: Promise<unknown> = Promise.resolve();
  /** In turn, so that each starts from the result of the one before. */
  const edit = (work: Work<string>): Promise<FromData<null>> =>
    (lastEdit = outcomeOf(lastEdit.then(() => tree.edit(work)).then(() => null)));
  return {
    inspect: (path, ticket) => search(ticket, (api) => api.inspect(path)),
    picture: (path, column, ticket) => search(ticket, (api) => api.picture(path, column)),
    shoots: (ticket) => search(ticket, (api) => api.shoots()),
    betterTree: (ticket) => search(ticket, (api) => api.betterTree()),
    adopt: (text) => edit(() => Promise.resolve(text)),
    withdraw: (ticket) => searches.get(ticket)?.abort(),
    rows: (selection, offset, limit) =>
      outcomeOf(
        askAboutRows(tree, selection, async (api) =>
          selection.kind === 'analysed'
            ? api.analysedRows(await tree.analysedRequest(), selection.pick, offset, limit)
            : api.rows(selection, offset, limit),
        ),
      ),
    overview: () => outcomeOf(tree.ask((api) => api.overview())),
    effects: (output, columns) => outcomeOf(tree.ask((api) => api.effects(output, columns))),
    interactions: (output) => outcomeOf(tree.ask((api) => api.interactions(output))),
    member: (index) => outcomeOf(tree.ask((api) => api.member(index))),
    memberPicture: (...asked) => outcomeOf(tree.search((api) => api.memberPicture(...asked))),
    edit: (change) => edit((api) => api.edit(change)),
    evaluateAgain: (link) => edit((api) => api.evaluateAgain(link)),
    removeEvaluation: (link) => edit((api) => api.removeEvaluation(link)),
    evaluatedFile: (link) => outcomeOf(tree.ask((api) => api.evaluatedFile(link))),
  };
}

/** An evaluated file's rows need no training file. */
export function askAboutRows<Value>(
  tree: ViewedTree,
  selection: ListedRows,
  work: Work<Value>,
): Promise<Value> {
  return linkOfRows(selection) === undefined ? tree.search(work) : tree.ask(work);
}

async function outcomeOf<Value>(job: Promise<Value>): Promise<FromData<Value>> {
  try {
    return { status: 'ok', value: await job };
  } catch (error) {
    const kind = error instanceof InputError && error.kind;
    const status = kind === 'data-missing' ? 'missing' : kind === 'data-changed' ? 'changed' : 'failed';
    return { status, message: (error as Error).message };
  }
}

/** Saved options, less those that are cleared, with the changes in place of theirs. */
export function revisedOptions(
  saved: TrainOptions,
  changes: TrainOptions,
  cleared: readonly string[] = [],
): TrainOptions {
  return {
    ...Object.fromEntries(Object.entries(saved).filter(([name]) => !cleared.includes(name))),
    ...changes,
  };
}
