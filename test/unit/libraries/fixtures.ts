import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { bind } from '../../../src/formats/libraries/bind';
import { glimpse } from '../../../src/formats/libraries/glimpse';
import { readModel } from '../../../src/formats/libraries/readModel';
import type { Model } from '../../../src/model/model';
import { cellReader } from '../../../src/table/cellReader';

const FOLDER = join(import.meta.dirname, '../../data/libraries');

/** One saved model, with what its library said. test/reference/libraries/record.py makes them. */
export interface Fixture {
  /** Such as "newest/forest.zlib.joblib". */
  id: string;
  name: string;
  path: string;
  /** Words of the refusal, for a model that cannot be reproduced. Then the rest is absent. */
  refusal?: string;
  target: string;
  /** Plain rows, rows with missing values and unseen categories, then pairs on either side of a cut. */
  csv: string;
  classes: string[];
  predictions: (string | number)[];
  /** By row: each class's probability, or the one number. */
  outputs: number[][];
  /** For the first rows, by output: each column's contribution, then the base. */
  contributions: number[][][] | null;
}

const all: Fixture[] = readdirSync(FOLDER).flatMap((version) => {
  const { cases } = JSON.parse(gunzipSync(readFileSync(join(FOLDER, version, 'answers.json.gz'))).toString());
  return cases.flatMap((each: Fixture & { files: string[] }) =>
    each.files.map((file) => ({ ...each, id: `${version}/${file}`, path: join(FOLDER, version, file) })),
  );
});

export const FIXTURES = all.filter(({ refusal }) => !refusal);
export const REFUSED = all.filter(({ refusal }) => refusal);

export function fixture(id: string): Fixture {
  const found = all.find((each) => each.id === id);
  if (!found) throw new Error(`There is no fixture ${id}.`);
  return found;
}

/** XGBoost adds up in float32. */
export function toleranceOf({ name }: Fixture): number {
  return name.includes('xgboost') ? 2e-6 : 1e-12;
}

/** The model in the terms of the fixture's CSV. */
export async function modelOf({ path, csv }: Fixture): Promise<Model> {
  const model = readModel(readFileSync(path));
  return bind(model, await glimpse({ name: 'rows.csv', text: csv }, model, {}), {}, false);
}

/** By the model's column: the fixture's values. */
export function valuesOf({ csv }: Fixture, model: Model): Float64Array[] {
  const [header, ...rows] = Papa.parse<string[]>(csv.trim()).data;
  return model.columns.map((column) => {
    const position = header.findIndex((name) => name.replace(' ', '_') === column.name.replace(' ', '_'));
    const read = cellReader(column);
    return Float64Array.from(rows, (row) => read(row[position] ?? '') ?? NaN);
  });
}
