import { isNumberType, numbersIn, sizeOf } from '../byteReader';
import { checkLimit } from '../refusals';
import { asBytes, asCount, asDict, asText, asTuple, isA, PyObject, unexpected, type PyValue } from './values';

/** How an array's items are laid out. */
export class Dtype {
  /** Such as f8, U12 or V56; O for objects. */
  readonly code: string;
  readonly size: number;
  readonly littleEndian: boolean;
  private readonly fields: PyValue;

  constructor(value: PyValue | undefined) {
    if (!isA(value, 'numpy', 'dtype')) throw unexpected("an array's type");
    const code = asText(value.args[0]);
    const state = asTuple(value.state);
    this.code = code.startsWith('O') ? 'O' : code;
    this.size = asCount(Number(code.slice(1))) * (code.startsWith('U') ? 4 : 1);
    this.littleEndian = state[1] !== '>';
    this.fields = state[4];
  }

  /** A record's field, whose place differs between versions. */
  field(name: string): { dtype: Dtype; offset: number } | undefined {
    const field = asDict(this.fields).get(name);
    return field ? { dtype: new Dtype(asTuple(field)[0]), offset: asCount(asTuple(field)[1]) } : undefined;
  }
}

export function arrayShapeOf(value: PyValue | undefined): number[] {
  checkLimit(asTuple(value).length, 'nesting', 'dimensions');
  return asTuple(value).map(asCount);
}

export function sizeOfShape(shape: readonly number[]): number {
  return shape.reduce((size, length) => size * length, 1);
}

/** A pickled NumPy array or scalar. Its items are decoded when they are asked for. */
export class NdArray {
  readonly shape: number[];
  readonly size: number;
  private readonly dtype: Dtype;
  private readonly data: PyValue | undefined;

  constructor(value: PyValue | undefined) {
    const [data, dtype, shape, order] = partsOf(value);
    this.shape = arrayShapeOf(shape);
    this.size = sizeOfShape(this.shape);
    this.dtype = new Dtype(dtype);
    this.data = data;
    if (order === 'F' && this.shape.filter((length) => length > 1).length > 1) {
      throw unexpected('an array in row order');
    }
  }

  private get bytes(): Uint8Array {
    const bytes = asBytes(this.data);
    if (this.dtype.size === 0 || bytes.length !== this.size * this.dtype.size) throw unexpected('an array');
    return bytes;
  }

  has(field: string): boolean {
    return this.dtype.field(field) !== undefined;
  }

  /** The items as numbers, or one field of each if they are records. */
  numbers(field?: string): Float64Array {
    const place = field === undefined ? { dtype: this.dtype, offset: 0 } : this.dtype.field(field);
    const type = place?.dtype.code.replace('b', 'u') ?? '';
    if (!place || !isNumberType(type) || place.offset + sizeOf(type) > this.dtype.size) {
      throw unexpected(field ?? 'an array of numbers');
    }
    return numbersIn(this.bytes, type, place.dtype.littleEndian, this.dtype.size, place.offset);
  }

  items(): PyValue[] {
    const { code, size, littleEndian } = this.dtype;
    checkLimit(this.size, 'trees', 'items in one list');
    if (code === 'O') return Array.isArray(this.data) ? this.data : [this.data ?? null];
    if (code === 'b1') return Array.from(this.numbers(), Boolean);
    if (!code.startsWith('U')) return [...this.numbers()];
    checkLimit(this.bytes.length, 'items', 'bytes of labels');
    const points = numbersIn(this.bytes, 'u4', littleEndian);
    return Array.from({ length: this.size }, (_, item) =>
      Array.from(points.subarray((item * size) / 4, ((item + 1) * size) / 4), (point) =>
        point > 0 && point <= 0x10ffff ? String.fromCodePoint(point) : '',
      ).join(''),
    );
  }
}

function partsOf(value: PyValue | undefined): readonly (PyValue | undefined)[] {
  if (isA(value, 'numpy', '_frombuffer')) return value.args;
  if (isA(value, 'numpy', 'scalar')) return [value.args[1], value.args[0], []];
  if (!isA(value, 'numpy', '_reconstruct')) throw unexpected('an array');
  const [, shape, dtype, isFortran, data] = asTuple(value.state);
  return [data, dtype, shape, isFortran === true ? 'F' : 'C'];
}

/** A value with NumPy's wrapping taken off, if it is a scalar. */
export function plainValue(value: PyValue | undefined): PyValue {
  return (isA(value, 'numpy', 'scalar') ? new NdArray(value).items()[0] : value) ?? null;
}

export function asNumber(value: PyValue | undefined): number {
  const number = plainValue(value);
  if (typeof number === 'number' || typeof number === 'boolean') return Number(number);
  throw unexpected('a number');
}

/** The items of a list, a tuple or an array. */
export function asList(value: PyValue | undefined): PyValue[] {
  const items = value instanceof PyObject ? new NdArray(value).items() : asTuple(value);
  checkLimit(items.length, 'trees', 'items in one list');
  return items.map(plainValue);
}
