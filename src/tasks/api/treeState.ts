import { stat } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../base/errors';
import { Inspector } from '../../explain/inspector';
import type { Checkpoint } from '../../explain/interruptible';
import { matchTrainingFile } from '../../formats/csv/fingerprint';
import { readForModel, type ModelTable } from '../../formats/csv/readForModel';
import { readTrainingTable } from '../../formats/csv/readTable';
import type { CsvSource, ReadOptions } from '../../formats/csv/source';
import { parseModel } from '../../model/file/read';
import { serializeModel } from '../../model/file/write';
import { trainingOf, type Model } from '../../model/model';
import { Predictor } from '../../model/predictor';
import { isReference } from '../../present/libraries/source';
import type { ColumnSchema } from '../../table/columnSchema';
import type { TrainingTable } from '../../table/table';
import type { OnProgress } from '../../table/textTable';
import type { Stepper } from '../debugging/stepper';
import { modelOfReference, revised, type ModelReference } from '../libraries/reference';

/** A CSV other than the training file, and what is known of how it is written. */
export type CsvInput = { source: CsvSource } & ReadOptions;

export interface TrainingData {
  source: CsvSource;
  table: TrainingTable;
  inspector: Inspector;
}

/** A model and its text. It is given one, and works out the rest on first use. */
export class Revision {
  private made: { text?: string; model?: Model; predictor?: Predictor; reference?: ModelReference };

  constructor(given: string | Model) {
    this.made = typeof given === 'string' ? { text: given } : { model: given };
  }

  get text(): string {
    return (this.made.text ??= serializeModel(this.model));
  }

  get model(): Model {
    const { reference } = this;
    return (this.made.model ??= reference ? modelOfReference(reference) : parseModel(this.text));
  }

  /** For another library's file, which is its text. */
  get reference(): ModelReference | undefined {
    const { text = '' } = this.made;
    return isReference(text) ? (this.made.reference ??= JSON.parse(text) as ModelReference) : undefined;
  }

  get predictor(): Predictor {
    return (this.made.predictor ??= new Predictor(this.model.trees[0]));
  }

  hasText(text: string): boolean {
    return this.made.text === text;
  }
}

/** What is held from job to job: the model, and tables that are kept under keys that say what they were read from. */
export class TreeState {
  current = new Revision('');
  /** The run of a debugging session. */
  stepper?: Stepper;
  /** The model last sent to the document, which need not be parsed when it comes back. */
  private proposed?: Revision;
  private training?: { key: string; data: Promise<TrainingData> };
  private other?: { model: Model; key: unknown; table: ModelTable };
  /** Of the search that is running. */
  private checkpoint?: Checkpoint;

  setModel(given: string | Model): void {
    const known = [this.current, this.proposed].find(
      (each) => typeof given === 'string' && each?.hasText(given),
    );
    this.current = known ?? new Revision(given);
  }

  /** The text for the document. */
  propose(model: Model): string {
    const { reference } = this.current;
    this.proposed = new Revision(
      reference ? JSON.stringify(revised(reference, this.current.model, model)) : model,
    );
    return this.proposed.text;
  }

  keepData(model: Model, stamp: string, source: CsvSource, table: TrainingTable): void {
    this.training = {
      key: keyOf(model, stamp),
      data: Promise.resolve(this.trainingData(model, source, table)),
    };
  }

  data(
    model: Model,
    stamp: string,
    open: () => Promise<CsvSource>,
    onProgress: OnProgress,
  ): Promise<TrainingData> {
    const key = keyOf(model, stamp);
    if (this.training?.key !== key) {
      const data = open().then((source) => this.read(model, source, onProgress));
      this.training = { key, data };
      // So that trying again reads again.
      data.catch(() => this.training?.data === data && (this.training = undefined));
    }
    return this.training.data;
  }

  async table(model: Model, csv: CsvInput, onProgress: OnProgress): Promise<ModelTable> {
    const { source, ...options } = csv;
    // The reader has the message for a file that is gone.
    const file =
      'path' in source ? await stat(source.path, { bigint: true }).catch(() => undefined) : undefined;
    const key = [csv, file?.ino, file?.size, file?.mtimeNs, file?.ctimeNs];
    if (this.other?.model === model && isDeepStrictEqual(this.other.key, key)) return this.other.table;
    this.other = undefined;
    const table = await readForModel(source, model, options, { onProgress });
    this.other = { model, key, table };
    return table;
  }

  /** Runs a search of the inspector's, which is shared, under one job's checkpoint. */
  checkedBy<Answer>(checkpoint: Checkpoint, search: () => Answer): Answer {
    this.checkpoint = checkpoint;
    try {
      return search();
    } finally {
      this.checkpoint = undefined;
    }
  }

  private async read(model: Model, source: CsvSource, onProgress: OnProgress): Promise<TrainingData> {
    // Checked first, since a changed file can also fail to read, with a message that hides the cause.
    const hash = await requireTrainingFile(model, source);
    const table = await readTrainingTable(source, trainingOf(model).options, onProgress, model.columns);
    if (table.hash !== hash) throw changed(source);
    if (table.rowsRead !== trainingOf(model).data.rows || !isCodedAs(model, table)) {
      const cause = `The tree's options no longer read ${source.name} into the rows and columns that it had. Retrain it.`;
      throw new InputError('data-changed', cause);
    }
    return this.trainingData(model, source, table);
  }

  private trainingData(model: Model, source: CsvSource, table: TrainingTable): TrainingData {
    const checkpoint = (): void => this.checkpoint?.();
    let inspector: Inspector | undefined;
    return {
      source,
      table,
      // On first use, so that the tree is drawn first.
      get inspector() {
        return (inspector ??= new Inspector(table, trainingOf(model), checkpoint));
      },
    };
  }
}

export async function isTrainingFile(model: Model, source: CsvSource): Promise<boolean> {
  return (await matchTrainingFile(source, trainingOf(model))) !== undefined;
}

/** Returns the hash that reading it should give. */
export async function requireTrainingFile(model: Model, source: CsvSource): Promise<string> {
  const hash = await matchTrainingFile(source, trainingOf(model));
  if (hash === undefined) throw changed(source);
  return hash;
}

function changed(source: CsvSource): InputError {
  return new InputError('data-changed', `${source.name} has changed since the tree was trained on it.`);
}

/**
 * Whether the indices in a tree stand for the same in a table. A file has only the labels that its tree needs, and a
 * refreshed one has those that the table lacks at the end.
 */
function isCodedAs({ columns, target }: Model, table: TrainingTable): boolean {
  const isSame = ({ name, type, used, levels }: ColumnSchema, read: ColumnSchema): boolean =>
    name === read.name &&
    type === read.type &&
    (read.used || !used) &&
    (levels?.length === 0 || isDeepStrictEqual(levels?.slice(0, read.levels?.length), read.levels));
  return (
    target === table.target &&
    columns.length === table.columns.length &&
    columns.every((column, index) => isSame(column, table.columns[index].schema))
  );
}

/** Equal for files and models that one table and inspector can serve. */
function keyOf(model: Model, stamp: string): string {
  const { data, options, settings } = trainingOf(model);
  const columns = model.columns.map(({ name, type, used }) => [name, type, used]);
  const sorted = (fields: object): unknown =>
    Object.entries(fields)
      .filter(([, value]) => value !== undefined)
      .sort();
  // The inspector takes these two from the tree.
  const steady = { ...options, cutoff: undefined, focus: undefined };
  return JSON.stringify([stamp, data.hash, sorted(steady), sorted(settings), model.target, columns]);
}
