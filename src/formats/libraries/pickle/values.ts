import { damagedModel } from '../refusals';

/** Tuples, lists and sets are all arrays. */
export type PyValue = null | boolean | number | string | Uint8Array | PyValue[] | PyDict | PyObject;
export type PyDict = Map<PyValue, PyValue>;

/** A record of a class or function that the pickle names, or of a call to one. Nothing is ever called. */
export class PyObject {
  state: PyValue = null;
  /** What the pickle adds to an object that extends dict, or list. */
  entries?: PyDict;
  items?: PyValue[];

  constructor(
    readonly module: string,
    readonly name: string,
    readonly args: readonly PyValue[] = [],
  ) {}

  /** The top package, such as sklearn. Classes move between its modules from version to version. */
  get library(): string {
    return this.module.split('.', 1)[0];
  }

  /** An attribute; null if it has none. */
  get(attribute: string): PyValue {
    return (this.state instanceof Map ? this.state.get(attribute) : null) ?? null;
  }
}

export function isA(value: PyValue | undefined, library: string, ...names: string[]): value is PyObject {
  return value instanceof PyObject && value.library === library && names.includes(value.name);
}

export function unexpected(wanted: string): Error {
  return damagedModel(`its pickle has something else where ${wanted} belongs`);
}

export function asObject(value: PyValue | undefined): PyObject {
  if (value instanceof PyObject) return value;
  throw unexpected('an object');
}

export function asTuple(value: PyValue | undefined): PyValue[] {
  if (Array.isArray(value)) return value;
  throw unexpected('a list');
}

export function asDict(value: PyValue | undefined): PyDict {
  if (value instanceof Map) return value;
  if (value instanceof PyObject) return (value.entries ??= new Map<PyValue, PyValue>());
  throw unexpected('a dictionary');
}

export function asText(value: PyValue | undefined): string {
  if (typeof value === 'string') return value;
  throw unexpected('text');
}

export function asCount(value: PyValue | undefined): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= 0) return value;
  throw unexpected('a count');
}

const encoded = new WeakMap<PyObject, Uint8Array>();

/** Before protocol 3, bytes are written as a call that encodes text. */
export function asBytes(value: PyValue | undefined): Uint8Array {
  const inner = value instanceof PyObject && value.name === 'bytearray' ? value.args[0] : value;
  if (inner instanceof Uint8Array) return inner;
  if (inner instanceof PyObject && inner.name === 'bytes') return new Uint8Array();
  if (!isA(inner, '_codecs', 'encode')) throw unexpected('a run of bytes');
  const bytes = encoded.get(inner) ?? Buffer.from(asText(inner.args[0]), 'latin1');
  encoded.set(inner, bytes);
  return bytes;
}
