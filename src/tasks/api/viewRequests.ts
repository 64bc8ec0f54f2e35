import { InputError } from '../../base/errors';
import type { RowSelection } from '../../explain/types';
import type { FromData, HostApi, Ticket } from '../../present/protocol';
import type { Work } from './api';
import type { CsvInput } from './treeState';

/** A tree that a view shows, in VS Code or in a test. */
export interface ViewedTree {
  /** Runs work that needs the training file. */
  search<Result>(work: Work<Result>, signal?: AbortSignal): Promise<Result>;
  ask<Result>(work: Work<Result>): Promise<Result>;
  /** Makes the text that the work gives one undoable edit. */
  edit(work: Work<string>): Promise<void>;
  /** The file whose rows are selected, if that is not the training file. */
  fileOf(selection: RowSelection): Promise<CsvInput | undefined>;
}

export type ViewRequests = Pick<HostApi, 'inspect' | 'picture' | 'rows' | 'shoots' | 'withdraw' | 'edit'>;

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
    withdraw: (ticket) => searches.get(ticket)?.abort(),
    rows: (selection, offset, limit) =>
      outcomeOf(askAboutRows(tree, selection, (csv) => (api) => api.rows(selection, offset, limit, csv))),
    edit: (change) => edit((api) => api.edit(change)),
  };
}

export async function askAboutRows<Value>(
  tree: ViewedTree,
  selection: RowSelection,
  work: (csv?: CsvInput) => Work<Value>,
): Promise<Value> {
  const csv = await tree.fileOf(selection);
  return csv ? tree.ask(work(csv)) : tree.search(work());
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
