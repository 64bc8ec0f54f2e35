import { stat } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { readForModel, type ModelTable } from '../../formats/csv/readForModel';
import type { OnProgress } from '../../formats/csv/source';
import type { Model } from '../../model/model';
import type { CsvInput } from './treeState';

/** The CSV last read for predicting rows, kept for as long as it and the model stay as they are. */
export class LastTable {
  private last?: { model: Model; key: unknown; table: ModelTable };

  constructor(private readonly onProgress: OnProgress) {}

  async read(csv: CsvInput, model: Model): Promise<ModelTable> {
    const { source, encoding } = csv;
    // The reader has the message for a file that is gone.
    const file =
      'path' in source ? await stat(source.path, { bigint: true }).catch(() => undefined) : undefined;
    const key = [csv, file?.ino, file?.size, file?.mtimeNs, file?.ctimeNs];
    if (this.last?.model === model && isDeepStrictEqual(this.last.key, key)) return this.last.table;
    this.last = undefined;
    const table = await readForModel(source, model, { encoding }, { onProgress: this.onProgress });
    this.last = { model, key, table };
    return table;
  }
}
