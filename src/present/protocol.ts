import type { OptionName, TrainOptions } from '../base/options';
import type { Effect, Interaction } from '../explain/overview/overview';
import {
  evaluatedLink,
  type ColumnPicture,
  type ModelEdit,
  type NodeReport,
  type RowPage,
  type RowSelection,
} from '../explain/types';
import type { FileState } from '../model/evaluation';
import type { NodePath } from '../model/tree';
import type { Analysis, RowPick } from './analyses/analysis';
import type { Overview, Why } from './libraries/protocol';

/** birpc's message. On its way to the view, an argument that is a long text travels as deflated bytes. */
export interface Message {
  /** A call's arguments. */
  a?: unknown[];
  /** What a call threw. */
  e?: unknown;
}

/** The answer to a question that needs the training file. */
export type FromData<Value> =
  | { status: 'ok'; value: Value }
  /** `missing` and `changed` are cured by locating the file or retraining. */
  | { status: 'missing' | 'changed' | 'failed'; message: string };

/** Rows that the model's own files have, or the file of the analysis that is shown. */
export type ListedRows = RowSelection | { kind: 'analysed'; link: string; pick: RowPick };

/** The file that they are in, if that is not the training file. */
export function linkOfRows(rows: ListedRows): string | undefined {
  return rows.kind === 'analysed' ? rows.link : evaluatedLink(rows);
}

/** The view's number for a search, by which it can withdraw it. */
export type Ticket = number;

/** A row as it was when it was listed. */
export type ListedRow = Pick<RowPage['rows'][number], 'line' | 'cells'>;

/** What a view asks about a model that it does not hold itself. */
export interface LibraryApi {
  overview(): Promise<FromData<Overview>>;
  effects(output: number, columns: number[]): Promise<FromData<Effect[]>>;
  interactions(output: number): Promise<FromData<Interaction[]>>;
  /** The text of one tree as a model of its own, with the attached data's counts if there is any. */
  member(tree: number): Promise<FromData<{ index: number; text: string }>>;
  /** How the attached rows at a node fall on a column. */
  memberPicture(tree: number, path: NodePath, column: number): Promise<FromData<ColumnPicture>>;
}

/** What the view asks of the extension. */
export interface HostApi extends LibraryApi {
  /** The view has loaded, or loaded again after being hidden, and needs its state. */
  ready(): void;
  inspect(path: NodePath, ticket: Ticket): Promise<FromData<NodeReport>>;
  picture(path: NodePath, column: number, ticket: Ticket): Promise<FromData<ColumnPicture>>;
  rows(selection: ListedRows, offset: number, limit: number): Promise<FromData<RowPage>>;
  /** The size ladder's `Shoots`, packed. */
  shoots(ticket: Ticket): Promise<FromData<Uint8Array>>;
  /** The text of a model of this size by lookahead, to show before it is adopted. */
  betterTree(ticket: Ticket): Promise<FromData<string>>;
  /** Puts that model in the document, as one undoable edit. */
  adopt(text: string): Promise<FromData<null>>;
  /** Ends a search whose answer is no longer wanted, so that nothing waits behind it. It then fails. */
  withdraw(ticket: Ticket): void;
  /** Applies one undoable edit to the document; the new tree arrives through `showModel`. */
  edit(edit: ModelEdit): Promise<FromData<null>>;
  /** Edits of the saved evaluations, each named by its file's link. */
  evaluateAgain(link: string): Promise<FromData<null>>;
  removeEvaluation(link: string): Promise<FromData<null>>;
  evaluatedFile(link: string): Promise<FromData<FileState>>;
  /** Runs the saved options again, with these in place of theirs, and without those that are `cleared`. */
  retrain(changes: TrainOptions, cleared?: OptionName[]): void;
  openRows(selection: ListedRows): void;
  /** In the training file, or in the one with this link. */
  revealRow(row: ListedRow, link?: string): void;
  /** For the analysis that is shown: asks the same of other rows, or puts it away. */
  varyAnalysis(): void;
  closeAnalysis(): void;
  closeWhy(): void;
  locateData(): void;
  copy(text: string): void;
  exportAs(format: 'segments' | 'slide', way: 'copy' | 'save'): void;
  run(
    command:
      | 'evaluate'
      | 'export'
      | 'predictFile'
      | 'debugTraining'
      | 'openAsText'
      | 'attachData'
      | 'summarise'
      | 'importance'
      | 'stability',
  ): void;
}

/** What a debugger shows in place of the saved tree. */
export interface TrainingFrame {
  /** A model whose nodes are the tree so far. A node yet to be decided has neither `split` nor `stop`. */
  modelText: string;
  current?: NodePath;
  /** Nodes whose descendants pruning has removed. */
  faded: NodePath[];
  caption: string;
}

/** A view's folding, selection and zoom, in a form that only views read. */
export type ViewMemory = object;

/** What the extension asks of the view. */
export interface ViewApi {
  memory(): ViewMemory;
  /** Before the first model: start from what another view remembered. */
  recall(memory: ViewMemory): void;
  /** The document's text, which may be damaged. */
  showModel(text: string): void;
  /** Lights up the paths from the root to these nodes, and brings the first into sight. */
  highlight(paths: NodePath[]): void;
  /** Says what has just happened, until the model changes. */
  tell(notice: string): void;
  /** Lays an analysis over the tree, until the model changes. */
  showAnalysis(analysis: Analysis | null): void;
  /** Explains a row beside the model, until that changes. */
  showWhy(why: Why | null): void;
  /** Which of an ensemble's trees is open, if any. */
  openedTree(): number | undefined;
  showTraining(frame: TrainingFrame | null): void;
  /** The nodes drawn now, as indices into the model's nodes. */
  visibleNodes(): number[];
  /** Draws a standalone SVG as a PNG. */
  rasterize(svg: string): Promise<Uint8Array>;
}
