import type { Inspector } from '../../explain/inspector';
import type { ModelTable } from '../../formats/csv/readForModel';
import type { CsvSource } from '../../formats/csv/source';
import { trainingOf, type Model } from '../../model/model';
import type { Predictor } from '../../model/predictor';
import type { OnProgress } from '../../table/textTable';
import { attachedData } from '../libraries/attached';
import { fileMissing, type Caller } from './caller';
import type { CsvInput, Revision, TrainingData, TreeState } from './treeState';

/** One call of a task: the model as it was when the call was made, its data, and the way back to the caller. */
export class Job {
  private readonly revision: Revision;

  constructor(
    readonly state: TreeState,
    private readonly caller: Caller,
  ) {
    this.revision = state.current;
  }

  get model(): Model {
    return this.revision.model;
  }

  get predictor(): Predictor {
    return this.revision.predictor;
  }

  /** Throws if the job has been cancelled. */
  checkpoint = (): void => this.caller.checkpoint?.();

  /** Says how far the job has got, which is also a checkpoint. */
  progress(message: string, fraction?: number): void {
    this.checkpoint();
    this.caller.onProgress?.({ message, fraction });
  }

  /** The same, in the form that readers take. */
  reporting(message: string): OnProgress {
    return (fraction) => this.progress(message, fraction);
  }

  /** A CSV that the model links to, as the user has it now. */
  async linked(link: string): Promise<CsvSource> {
    return (await this.find(link)).open();
  }

  /** The table that the tree learned from. It refuses a file with any other content. Attached data stands in for it. */
  async data(): Promise<TrainingData> {
    if (this.model.origin) return attachedData(this);
    const { stamp, open } = await this.find(trainingOf(this.model).data.path);
    return this.state.data(this.model, stamp, open, this.reporting('Reading'));
  }

  /** Any CSV, in the model's columns. */
  table(csv: CsvInput): Promise<ModelTable> {
    return this.state.table(this.model, csv, this.reporting('Reading'));
  }

  /** Puts a question to the inspector, which gives up as soon as the job is cancelled. */
  async search<Answer>(ask: (inspector: Inspector, model: Model) => Answer): Promise<Answer> {
    const data = await this.data();
    this.checkpoint();
    return this.state.checkedBy(this.checkpoint, () => ask(data.inspector, this.model));
  }

  private async find(link: string): Promise<{ stamp: string; open: () => Promise<CsvSource> }> {
    const { links } = this.caller;
    const stamp = await links?.stampOf(link);
    if (!links || stamp === undefined) throw fileMissing(link);
    return { stamp, open: () => links.sourceOf(link) };
  }
}
