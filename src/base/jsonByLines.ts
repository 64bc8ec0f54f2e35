const CHARACTERS_PER_PIECE = 1 << 15;

/** JSON that is text already. */
export class Verbatim {
  constructor(readonly pieces: Iterable<string>) {}
}

/** A JSON list or object with a line for each item. It comes in pieces, so that it need never be whole in memory. */
export class Lines {
  /** An object's items are pairs of key and value. */
  constructor(
    private readonly brackets: '[]' | '{}',
    private readonly items: Iterable<unknown>,
  ) {}

  *pieces(indent = ''): Generator<string> {
    const inner = `${indent}  `;
    let text = this.brackets[0];
    let isEmpty = true;
    for (const item of this.items) {
      const [key, value] = this.brackets === '{}' ? (item as [string, unknown]) : [undefined, item];
      if (value === undefined) continue;
      text += `${isEmpty ? '' : ','}\n${inner}${key === undefined ? '' : `"${key}": `}`;
      isEmpty = false;
      for (const piece of piecesOf(value, inner)) {
        text += piece;
        if (text.length < CHARACTERS_PER_PIECE) continue;
        yield text;
        text = '';
      }
    }
    yield `${text}${isEmpty ? '' : `\n${indent}`}${this.brackets[1]}`;
  }
}

function piecesOf(value: unknown, indent: string): Iterable<string> {
  if (value instanceof Lines) return value.pieces(indent);
  return value instanceof Verbatim ? value.pieces : [JSON.stringify(value)];
}

export function fieldLines(fields: object): Lines {
  return new Lines('{}', Object.entries(fields));
}

/** JSON with one line for each field, and for each item of a list of objects. A generator counts as a list. */
export function* jsonByLines(fields: Record<string, unknown>): Generator<string> {
  const entries = Object.entries(fields).map(([key, value]) => [
    key,
    isListOfObjects(value) ? new Lines('[]', value) : value,
  ]);
  yield* new Lines('{}', entries).pieces();
  yield '\n';
}

function isListOfObjects(value: unknown): value is Iterable<object> {
  if (Array.isArray(value)) return typeof value[0] === 'object';
  return typeof value === 'object' && value !== null && Symbol.iterator in value;
}
