import { ByteReader, numbersIn, sizeOf, textOf, type NumberType } from '../byteReader';
import { checkLimit, damagedModel } from '../refusals';

const NUMBERS = new Map<string, NumberType>([
  ['i', 'i1'],
  ['U', 'u1'],
  ['I', 'i2'],
  ['l', 'i4'],
  ['L', 'i8'],
  ['d', 'f4'],
  ['D', 'f8'],
]);

const CONSTANTS = new Map([
  ['Z', null],
  ['T', true],
  ['F', false],
]);

/** Reads Universal Binary JSON, as far as XGBoost writes it. An array of one type becomes a Float64Array. */
export function parseUbjson(bytes: Uint8Array): unknown {
  return readValue(new ByteReader(bytes, false), 0);
}

function readValue(reader: ByteReader, depth: number): unknown {
  checkLimit(depth, 'nesting', 'levels of nesting');
  reader.countItem();
  const marker = reader.char();
  if (marker === '{') return readObject(reader, depth);
  if (marker === '[') return readArray(reader, depth);
  if (marker === 'S') return readString(reader);
  return CONSTANTS.has(marker) ? CONSTANTS.get(marker) : reader.number(numberType(marker));
}

function numberType(marker: string): NumberType {
  const type = NUMBERS.get(marker);
  if (!type) throw damagedModel('it is not valid UBJSON');
  return type;
}

function readLength(reader: ByteReader): number {
  const length = reader.number(numberType(reader.char()));
  if (!Number.isInteger(length) || length < 0) throw damagedModel('it is not valid UBJSON');
  return length;
}

function readString(reader: ByteReader): string {
  return textOf(reader.bytes(readLength(reader)));
}

function readObject(reader: ByteReader, depth: number): unknown {
  const entries: [string, unknown][] = [];
  while (!reader.takes('}')) entries.push([readString(reader), readValue(reader, depth + 1)]);
  return Object.fromEntries(entries);
}

function readArray(reader: ByteReader, depth: number): unknown {
  const type = reader.takes('$') ? numberType(reader.char()) : undefined;
  const length = reader.takes('#') ? readLength(reader) : undefined;
  if (type) return numbersIn(reader.bytes((length ?? NaN) * sizeOf(type)), type, false);
  const items: unknown[] = [];
  while (length === undefined ? !reader.takes(']') : items.length < length) {
    items.push(readValue(reader, depth + 1));
  }
  return items;
}
