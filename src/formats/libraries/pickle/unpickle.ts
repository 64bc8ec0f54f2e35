import { ByteReader, textOf } from '../byteReader';
import { checkLimit, damagedModel } from '../refusals';
import { arrayShapeOf, Dtype, sizeOfShape } from './numpy';
import { asDict, asObject, asText, asTuple, isA, PyObject, type PyValue } from './values';

/**
 * Reads a pickle of any protocol from Python 3, or an uncompressed joblib file, as inert data. The opcodes are
 * those of Python's `pickletools`. pickleparser is not used: it misreads negative and 128-bit integers, which
 * models hold, and a negative length makes it loop for ever.
 */
export function unpickle(bytes: Uint8Array): PyValue {
  return new Machine(new ByteReader(bytes, true), 0).run();
}

class Machine {
  private stack: PyValue[] = [];
  private readonly marked: PyValue[][] = [];
  private readonly memo: PyValue[] = [];

  constructor(
    private readonly reader: ByteReader,
    private readonly depth: number,
  ) {
    checkLimit(depth, 'nesting', 'levels of nesting');
  }

  run(): PyValue {
    for (let opcode = this.reader.char(); opcode !== '.'; opcode = this.reader.char()) {
      this.reader.countItem();
      const made = this.plainValue(opcode);
      const value = made === undefined ? this.step(opcode) : made;
      if (value !== undefined) this.stack.push(value);
    }
    return this.pop();
  }

  /** The value that an opcode spells out, if it is of that kind. */
  // prettier-ignore
  private plainValue(opcode: string): PyValue | undefined {
    const { reader } = this;
    switch (opcode) {
      case 'N': return null;
      case '\x88': return true;
      case '\x89': return false;
      case 'K': return reader.number('u1');
      case 'M': return reader.number('u2');
      case 'J': return reader.number('i4');
      case 'G': return reader.number('f8', false);
      case '\x8a': return longInteger(reader.bytes(reader.number('u1')));
      case '\x8b': return longInteger(reader.bytes(reader.number('i4')));
      case 'I': case 'L': case 'F': return writtenNumber(reader.line());
      case 'V': return unescaped(reader.line());
      case '\x8c': return textOf(reader.bytes(reader.number('u1')));
      case 'X': return textOf(reader.bytes(reader.number('u4')));
      case '\x8d': return textOf(reader.bytes(reader.number('u8')));
      case 'C': return reader.bytes(reader.number('u1'));
      case 'B': return reader.bytes(reader.number('u4'));
      case '\x8e': case '\x96': return reader.bytes(reader.number('u8'));
      case ')': case ']': case '\x8f': return [];
      case '}': return new Map();
      case 'c': return new PyObject(reader.line(), reader.line());
      default: return undefined;
    }
  }

  /** Carries out any other opcode, and gives what it leaves on the stack. */
  // prettier-ignore
  private step(opcode: string): PyValue | undefined {
    const { reader } = this;
    switch (opcode) {
      case '\x80': return void reader.bytes(1);
      case '\x95': return void reader.bytes(8);
      case '\x98': return undefined;
      case '(': return void this.mark();
      case '0': return void this.pop();
      case '1': return void this.popMarked();
      case '2': return this.top();
      case '\x94': return this.remember(this.memo.length);
      case 'q': return this.remember(reader.number('u1'));
      case 'r': return this.remember(reader.number('u4'));
      case 'p': return this.remember(Number(reader.line()));
      case 'h': return this.recall(reader.number('u1'));
      case 'j': return this.recall(reader.number('u4'));
      case 'g': return this.recall(Number(reader.line()));
      case '\x85': return this.popLast(1);
      case '\x86': return this.popLast(2);
      case '\x87': return this.popLast(3);
      case 't': case 'l': case '\x91': return this.popMarked();
      case 'd': return withEntries(this.popMarked(), new Map());
      case 'a': return withItems(this.popLast(1), this.pop());
      case 'e': case '\x90': return withItems(this.popMarked(), this.pop());
      case 's': return withEntries(this.popLast(2), this.pop());
      case 'u': return withEntries(this.popMarked(), this.pop());
      case '\x93': return named(this.popLast(2));
      case 'R': case '\x81': return called(this.popLast(2));
      case '\x92': return called(this.popLast(3));
      case 'b': return this.build(this.pop(), asObject(this.pop()));
      case 'S': case 'T': case 'U': throw damagedModel('it is not a pickle from Python 3');
      default: throw damagedModel(`its pickle has the unknown instruction ${opcode.charCodeAt(0)}`);
    }
  }

  private mark(): void {
    checkLimit(this.marked.push(this.stack), 'nesting', 'levels of nesting');
    this.stack = [];
  }

  private popMarked(): PyValue[] {
    const items = this.stack;
    this.stack = this.marked.pop() ?? outOfStep();
    return items;
  }

  private popLast(count: number): PyValue[] {
    return this.stack.length < count ? outOfStep() : this.stack.splice(-count);
  }

  private top(): PyValue {
    return this.stack.length === 0 ? outOfStep() : this.stack[this.stack.length - 1];
  }

  private pop(): PyValue {
    return this.popLast(1)[0];
  }

  private remember(place: number): undefined {
    if (!(place <= this.memo.length + 1)) outOfStep();
    this.memo[place] = this.top();
    return undefined;
  }

  private recall(place: number): PyValue {
    const value = this.memo[place] as PyValue | undefined;
    return value === undefined ? outOfStep() : value;
  }

  private build(state: PyValue, object: PyObject): PyValue {
    object.state = state;
    return isA(object, 'joblib', 'NumpyArrayWrapper') ? this.followingArray(object) : object;
  }

  /** joblib puts an array's bytes in the stream after its description, or a pickle if it holds objects. */
  private followingArray(wrapper: PyObject): PyValue {
    const { reader } = this;
    const [dtype, shape, order] = ['dtype', 'shape', 'order'].map((name) => wrapper.get(name));
    const { code, size } = new Dtype(dtype);
    if (code === 'O') return new Machine(reader, this.depth + 1).run();
    if (wrapper.get('numpy_array_alignment_bytes') !== null) reader.bytes(reader.number('u1'));
    const bytes = reader.bytes(size * sizeOfShape(arrayShapeOf(shape)));
    return new PyObject('numpy', '_frombuffer', [bytes, dtype, shape, order]);
  }
}

function outOfStep(): never {
  throw damagedModel('its pickle refers to a value that is not there');
}

/** Little-endian two's complement. Only random states need more digits than a double has. */
function longInteger(bytes: Uint8Array): number {
  const sign = (bytes.at(-1) ?? 0) > 127 ? -1 : 0;
  return bytes.reduceRight((value, byte) => value * 256 + byte, sign);
}

function writtenNumber(text: string): number | boolean {
  if (text === '00' || text === '01') return text === '01';
  return parseFloat(text.replace('inf', 'Infinity'));
}

function unescaped(text: string): string {
  return text.replace(/\\u([\da-f]{4})|\\U(000[\da-f]{5})/g, (_, short?: string, long?: string) =>
    String.fromCodePoint(parseInt(short ?? long ?? '', 16)),
  );
}

function named([module, name]: PyValue[]): PyObject {
  return new PyObject(asText(module), asText(name));
}

function called([callee, args]: PyValue[]): PyObject {
  const { module, name } = asObject(callee);
  // Protocols 0 and 1 make every object through this function.
  if (name !== '_reconstructor') return new PyObject(module, name, asTuple(args));
  const made = asObject(asTuple(args)[0]);
  return new PyObject(made.module, made.name);
}

function withItems(items: PyValue[], list: PyValue): PyValue {
  const target = list instanceof PyObject ? (list.items ??= []) : asTuple(list);
  for (const item of items) target.push(item);
  return list;
}

function withEntries(items: PyValue[], dict: PyValue): PyValue {
  const target = asDict(dict);
  for (let i = 0; i + 1 < items.length; i += 2) target.set(items[i], items[i + 1]);
  return dict;
}
