const ITEMS_PER_PIECE = 200;

/**
 * JSON with one line for each field, and for each item of a list of objects. A generator counts as a list.
 * It comes in pieces, so that a large tree's text need never be whole in memory.
 */
export function* jsonByLines(fields: Record<string, unknown>): Generator<string> {
  let before = '{';
  for (const [key, value] of Object.entries(fields)) {
    if (value === undefined) continue;
    yield `${before}\n  "${key}": `;
    if (isListOfObjects(value)) yield* listPieces(value);
    else yield JSON.stringify(value);
    before = ',';
  }
  yield '\n}\n';
}

function isListOfObjects(value: unknown): value is Iterable<object> {
  if (Array.isArray(value)) return typeof value[0] === 'object';
  return typeof value === 'object' && value !== null && Symbol.iterator in value;
}

function* listPieces(items: Iterable<object>): Generator<string> {
  let piece = '[';
  let count = 0;
  for (const item of items) {
    piece += `${count > 0 ? ',' : ''}\n    ${JSON.stringify(item)}`;
    if (++count % ITEMS_PER_PIECE > 0) continue;
    yield piece;
    piece = '';
  }
  yield `${piece}\n  ]`;
}
