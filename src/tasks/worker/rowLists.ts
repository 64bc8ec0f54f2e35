import type { Evaluation } from '../../assess/score/evaluate';
import { InputError } from '../../base/errors';
import type { RowPage, RowSelection } from '../../explain/types';
import { trainingOf, type Model } from '../../model/model';
import { evaluateFile } from '../evaluate';
import { rowPage, rowsAsCsv, selectRows, type RowData, type SelectedRows } from '../rows';
import type { CsvInput, TreeState } from './treeState';

/** Lists rows of the training file, and of the file last evaluated. */
export class RowLists {
  private evaluated?: RowData;
  /** Kept while the user pages through them. */
  private last?: { model: Model; table: RowData['table']; key: string; rows: SelectedRows };

  constructor(private readonly state: TreeState) {}

  async evaluate({ source, encoding }: CsvInput): Promise<{ evaluation: Evaluation; warnings: string[] }> {
    const { model, onProgress } = this.state;
    const options = { encoding };
    const { evaluation, table, warnings } = await evaluateFile(source, model, options, (fraction) =>
      onProgress({ message: 'Reading', fraction }),
    );
    this.evaluated = { source, options, table };
    return { evaluation, warnings: warnings.map(({ message }) => message) };
  }

  async page(selection: RowSelection, offset: number, limit: number): Promise<RowPage> {
    const { model } = this.state;
    const { data, rows } = await this.select(selection);
    return rowPage(data, model, rows, offset, limit);
  }

  async asCsv(selection: RowSelection): Promise<string> {
    const { data, rows } = await this.select(selection);
    return rowsAsCsv(data, rows);
  }

  private async select(selection: RowSelection): Promise<{ data: RowData; rows: SelectedRows }> {
    const { model } = this.state;
    const ofEvaluation = selection.kind === 'confusion' && selection.of === 'evaluation';
    const training = ofEvaluation ? undefined : await this.state.data();
    const data = training
      ? { source: training.source, table: training.table, options: trainingOf(model).options }
      : this.evaluated;
    if (!data) throw new InputError('usage', 'Evaluate the file again to list its rows.');
    const { table } = data;
    const key = JSON.stringify(selection);
    if (this.last?.model !== model || this.last.table !== table || this.last.key !== key) {
      this.last = { model, table, key, rows: await selectRows(model, selection, table, training?.inspector) };
    }
    return { data, rows: this.last.rows };
  }
}
