import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../base/errors';
import { Inspector } from '../../explain/inspector';
import { bytePieces } from '../../formats/csv/bytes';
import { readTrainingTable } from '../../formats/csv/readTable';
import type { CsvSource } from '../../formats/csv/source';
import { parseModel } from '../../model/file/read';
import { serializeModel } from '../../model/file/write';
import { trainingOf, type Model } from '../../model/model';
import { Predictor } from '../../model/predictor';
import type { Tree } from '../../model/tree';
import type { ColumnSchema } from '../../table/columnSchema';
import type { TrainingTable } from '../../table/table';
import type { Progress } from './channel';
import { throwIfWithdrawn, type Withdrawal } from './withdrawal';

/** A CSV other than the training file, with the encoding to read it in. */
export interface CsvInput {
  source: CsvSource;
  encoding: string;
}

export interface TrainingData {
  source: CsvSource;
  table: TrainingTable;
  inspector: Inspector;
}

/** A model's text, and what is worked out from it on first use. */
interface Revision {
  text: string;
  model?: Model;
  predictor?: Predictor;
}

/** What a worker holds for its tree: the model as the document has it, and the table that it was trained on. */
export class TreeState {
  private current: Revision = { text: '' };
  /** The model last sent to the document, which need not be parsed when it comes back. */
  private proposed?: Revision;
  private source?: CsvSource;
  private loaded?: { key: string; data: Promise<TrainingData> };
  /** Of the search that is running. */
  private withdrawal?: Withdrawal;

  constructor(readonly onProgress: (progress: Progress) => void) {}

  get text(): string {
    return this.current.text;
  }

  get model(): Model {
    return (this.current.model ??= parseModel(this.text));
  }

  get predictor(): Predictor {
    return (this.current.predictor ??= new Predictor(this.model.trees[0]));
  }

  get tree(): Tree {
    return this.predictor.tree;
  }

  setText(text: string): void {
    if (text !== this.text) this.current = text === this.proposed?.text ? this.proposed : { text };
  }

  setSource(source: CsvSource): void {
    this.source = source;
    this.loaded = undefined;
  }

  /** The text for the document. */
  propose(model: Model): string {
    this.proposed = { text: serializeModel(model), model };
    return this.proposed.text;
  }

  setTrained(model: Model, source: CsvSource, table: TrainingTable): void {
    this.setText(this.propose(model));
    this.source = source;
    this.loaded = { key: keyOf(model), data: Promise.resolve(this.trainingData(model, source, table)) };
  }

  /** The table that the tree learned from. It refuses a file with any other content. */
  data(): Promise<TrainingData> {
    const { model } = this;
    const key = keyOf(model);
    if (this.loaded?.key !== key) {
      const data = this.read(model);
      this.loaded = { key, data };
      // So that trying again reads again.
      data.catch(() => this.loaded?.data === data && (this.loaded = undefined));
    }
    return this.loaded.data;
  }

  /** Puts a question to the inspector, which gives up as soon as the question is withdrawn. */
  async search<Answer>(
    withdrawal: Withdrawal,
    ask: (inspector: Inspector, model: Model) => Answer,
  ): Promise<Answer> {
    const data = await this.data();
    throwIfWithdrawn(withdrawal);
    this.withdrawal = withdrawal;
    try {
      return ask(data.inspector, this.model);
    } finally {
      this.withdrawal = undefined;
    }
  }

  /** The training file, checked against the model's hash but not parsed. */
  async trainingSource(): Promise<CsvSource> {
    if (!this.source)
      throw new InputError('data', 'The training file cannot be found. Locate it, or retrain.');
    if (!(await this.isTrainingFile(this.source))) throw changed(this.source);
    return this.source;
  }

  async isTrainingFile(source: CsvSource): Promise<boolean> {
    const hash = createHash('sha256');
    for await (const { bytes } of bytePieces(source)) hash.update(bytes);
    return hash.digest('hex') === trainingOf(this.model).data.hash;
  }

  private async read(model: Model): Promise<TrainingData> {
    // Checked first, since a changed file can also fail to read, with a message that hides the cause.
    const source = await this.trainingSource();
    const message = `Reading ${source.name}`;
    const table = await readTrainingTable(
      source,
      trainingOf(model).options,
      (fraction) => this.onProgress({ message, fraction }),
      model.columns,
    );
    if (table.hash !== trainingOf(model).data.hash) throw changed(source);
    if (!isCodedAs(model, table)) {
      const cause = `The tree's options no longer read ${source.name} into the columns that it has. Retrain it.`;
      throw new InputError('data-changed', cause);
    }
    return this.trainingData(model, source, table);
  }

  private trainingData(model: Model, source: CsvSource, table: TrainingTable): TrainingData {
    const checkpoint = (): void => throwIfWithdrawn(this.withdrawal);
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

function changed(source: CsvSource): InputError {
  return new InputError('data-changed', `${source.name} has changed since the tree was trained on it.`);
}

/** Whether the indices in a tree stand for the same in a table. A file has only the labels that its tree needs. */
function isCodedAs({ columns, target }: Model, table: TrainingTable): boolean {
  const isSame = ({ name, type, used, levels }: ColumnSchema, read: ColumnSchema): boolean =>
    name === read.name &&
    type === read.type &&
    (read.used || !used) &&
    (levels?.length === 0 || isDeepStrictEqual(levels, read.levels));
  return (
    target === table.target &&
    columns.length === table.columns.length &&
    columns.every((column, index) => isSame(column, table.columns[index].schema))
  );
}

/** Equal for models that one table and inspector can serve. */
function keyOf(model: Model): string {
  const { data, options, settings } = trainingOf(model);
  const columns = model.columns.map(({ name, type, used }) => [name, type, used]);
  const sorted = (fields: object): unknown =>
    Object.entries(fields)
      .filter(([, value]) => value !== undefined)
      .sort();
  return JSON.stringify([data.hash, sorted(options), sorted(settings), model.target, columns]);
}
