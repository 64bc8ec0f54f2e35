import { checkLimit, damagedModel } from './refusals';

/** How to read each kind of number, by NumPy's name for it: a letter, and its size in bytes. */
const GETTERS = {
  i1: (view, at) => view.getInt8(at),
  u1: (view, at) => view.getUint8(at),
  i2: (view, at, little) => view.getInt16(at, little),
  u2: (view, at, little) => view.getUint16(at, little),
  i4: (view, at, little) => view.getInt32(at, little),
  u4: (view, at, little) => view.getUint32(at, little),
  i8: (view, at, little) =>
    view.getInt32(little ? at + 4 : at, little) * 2 ** 32 + view.getUint32(little ? at : at + 4, little),
  u8: (view, at, little) =>
    view.getUint32(little ? at + 4 : at, little) * 2 ** 32 + view.getUint32(little ? at : at + 4, little),
  f4: (view, at, little) => view.getFloat32(at, little),
  f8: (view, at, little) => view.getFloat64(at, little),
} satisfies Record<string, (view: DataView, at: number, little: boolean) => number>;

export type NumberType = keyof typeof GETTERS;

export function isNumberType(name: string): name is NumberType {
  return Object.hasOwn(GETTERS, name);
}

export function sizeOf(type: NumberType): number {
  return Number(type[1]);
}

/** The numbers that start at `offset` and every `stride` bytes after it. */
export function numbersIn(
  bytes: Uint8Array,
  type: NumberType,
  littleEndian: boolean,
  stride = sizeOf(type),
  offset = 0,
): Float64Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const get = GETTERS[type];
  const numbers = new Float64Array(bytes.length / stride);
  for (let i = 0; i < numbers.length; i++) numbers[i] = get(view, offset + i * stride, littleEndian);
  return numbers;
}

export function textOf(bytes: Uint8Array, encoding: 'utf8' | 'latin1' = 'utf8'): string {
  checkLimit(bytes.length, 'textBytes', 'bytes of text');
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString(encoding);
}

/** Reads forwards only, and never past the end, whatever lengths the file claims. */
export class ByteReader {
  private at = 0;
  private items = 0;
  private readonly view: DataView;

  constructor(
    private readonly source: Uint8Array,
    private readonly littleEndian: boolean,
  ) {
    this.view = new DataView(source.buffer, source.byteOffset, source.length);
  }

  private advance(length: number): number {
    if (!(length >= 0 && length <= this.source.length - this.at)) throw damagedModel('it ends too soon');
    return (this.at += length) - length;
  }

  /** Counts one more value against the limit, since a value takes far more memory than its bytes. */
  countItem(): void {
    checkLimit(++this.items, 'items', 'stored items');
  }

  /** The next byte, as a character. */
  char(): string {
    return String.fromCharCode(this.source[this.advance(1)]);
  }

  /** Takes the next byte if it is this character. */
  takes(char: string): boolean {
    const found = this.source[this.at] === char.charCodeAt(0);
    if (found) this.at++;
    return found;
  }

  number(type: NumberType, littleEndian = this.littleEndian): number {
    return GETTERS[type](this.view, this.advance(sizeOf(type)), littleEndian);
  }

  bytes(length: number): Uint8Array {
    return this.source.subarray(this.advance(length), this.at);
  }

  line(): string {
    const line = textOf(this.bytes(this.source.indexOf(10, this.at) - this.at), 'latin1');
    this.at++;
    return line;
  }
}
