import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { fileError } from '../../formats/csv/bytes';
import { bind, type Binding } from '../../formats/libraries/bind';
import type { Glimpse } from '../../formats/libraries/glimpse';
import { readModel } from '../../formats/libraries/readModel';
import { checkLimit } from '../../formats/libraries/refusals';
import { serializeModel } from '../../model/file/write';
import type { Model } from '../../model/model';
import type { ModelSource } from '../../present/libraries/source';

/** What an open model of another library has in place of a text of its own, which could run to many megabytes. */
export interface ModelReference {
  source: ModelSource;
  /** The CSV whose terms it is in. */
  bound?: { file: Glimpse; binding: Binding };
  /** What has been added since, such as attached data and evaluations. */
  changes?: Omit<Model, 'trees'>;
}

export function readModelAt(path: string): Model {
  let bytes: Uint8Array;
  try {
    checkLimit(statSync(path).size, 'bytes');
    bytes = readFileSync(path);
  } catch (error) {
    throw fileError('read', basename(path), error);
  }
  return readModel(bytes);
}

/** The file that this thread read last, since each change to a reference would otherwise read it again. */
let last: { key: string; model: Model } | undefined;

/** The model as its file has it. */
export function sourceModel({ source }: ModelReference): Model {
  const key = JSON.stringify(source);
  if (last?.key !== key) {
    last = {
      key,
      model: 'path' in source ? readModelAt(source.path) : readModel(Buffer.from(source.base64, 'base64')),
    };
  }
  return last.model;
}

export function modelOfReference(reference: ModelReference): Model {
  const { bound, changes } = reference;
  const read = sourceModel(reference);
  return { ...(bound ? bind(read, bound.file, bound.binding, false) : read), ...changes };
}

/** The reference after an edit. One that changed the tree itself, such as by naming a segment, carries it whole. */
export function revised(reference: ModelReference, before: Model, after: Model): ModelReference {
  const { trees, ...changes } = after;
  if (trees === before.trees) return { ...reference, changes };
  const source = { base64: Buffer.from(serializeModel(after)).toString('base64') };
  return { source, changes };
}
