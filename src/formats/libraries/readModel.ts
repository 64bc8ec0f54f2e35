/* eslint-disable no-control-regex -- Files are told apart by their first bytes. */
import { unzipSync } from 'node:zlib';
import { InputError } from '../../base/errors';
import { parseModel } from '../../model/file/read';
import type { Model } from '../../model/model';
import { assemble, type SourceModel } from './assemble';
import { textOf } from './byteReader';
import { Inputs } from './features';
import { readLightgbm } from './lightgbm/readLightgbm';
import { readPickle } from './pickle/readPickle';
import { checkLimit, damagedModel, MODEL_LIMITS, tooLarge } from './refusals';
import { readXgboost } from './xgboost/readXgboost';

/** How each kind of file starts, in Latin-1. */
const COMPRESSED = /^(\x1f\x8b|x[\x01^\x9c\xda])/;
const PICKLE = /^(\x80[\x02-\x05]|c[\w.]+\n\w+\n)/;
const XGBOOST = /^(\xef\xbb\xbf)?\s*\{(\s*"|[iUIlL][^]{1,8})(learner|Config|Model)/;
const LIGHTGBM = /^(\xef\xbb\xbf)?tree\r?\nversion=/;

/** Files that people may take for one that we read. */
const OTHERS: [RegExp, string][] = [
  [
    /^(BZh|\xfd7zXZ|\]\0\0|\x04"M\x18|\(\xb5\/\xfd)/,
    'This file is compressed in a way other than zlib or gzip. Save it with joblib.dump(model, path, compress=3).',
  ],
  [
    /^PK\x03\x04/,
    'This file is a zip archive. Take the model out of it, or save the model with joblib.dump.',
  ],
  [/^version https:\/\/git-lfs/, 'This file is only a Git LFS pointer. Fetch the model with git lfs pull.'],
  [/^(binf|bs64)/, "This model is in XGBoost's old binary format. Save it with save_model('model.json')."],
  [
    /^(booster\[0\]|0:\[|\[\s*\{\s*"nodeid"|\{\s*"name":\s*"tree")/,
    'This file is from dump_model, which leaves out part of a model. Save the model with save_model.',
  ],
];

function startOf(bytes: Uint8Array): string {
  return textOf(bytes.subarray(0, 200), 'latin1');
}

/** Reads a tree of ours or another library's model, whatever the file is called. Nothing in it is run. */
export function readModel(file: Uint8Array): Model {
  checkLimit(file.length, 'bytes');
  const bytes = COMPRESSED.test(startOf(file)) ? decompress(file) : file;
  const inputs = new Inputs();
  const source = readSource(bytes, inputs);
  if (source) return assemble(source, inputs);
  const start = startOf(bytes);
  const other = OTHERS.find(([pattern]) => pattern.test(start));
  if (other) throw new InputError('model', other[1]);
  if (/^(\xef\xbb\xbf)?\s*(\{|$)/.test(start)) return parseModel(new TextDecoder().decode(bytes));
  throw new InputError(
    'model',
    'This is not a decision tree, nor a model saved by scikit-learn, XGBoost or LightGBM.',
  );
}

function readSource(bytes: Uint8Array, inputs: Inputs): SourceModel | undefined {
  const start = startOf(bytes);
  if (PICKLE.test(start)) return readPickle(bytes, inputs);
  if (XGBOOST.test(start)) return readXgboost(bytes, inputs);
  return LIGHTGBM.test(start) ? readLightgbm(textOf(bytes), inputs) : undefined;
}

function decompress(bytes: Uint8Array): Uint8Array {
  try {
    return unzipSync(bytes, { maxOutputLength: MODEL_LIMITS.bytes, chunkSize: 2 ** 20 });
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge(MODEL_LIMITS.bytes, 'bytes once it is decompressed');
    throw damagedModel('it does not decompress');
  }
}
