import { CLASS_TIE } from '../../model/answer';
import { oneLine } from '../../present/conditions';
import type { Language } from './program';

/** Without a point or an exponent, Python would read an integer and compare it by all its digits. */
function double(value: number): string {
  return String(value).replace(/^-?\d+$/, '$&.0');
}

const AMONG = `def among(value, *labels):
    """Whether a value is one of the labels, whatever its letter case and padding."""
    return not missing(value) and str(value).strip().lower() in map(str.lower, labels)`;

function predict(body: string, regression: boolean): string {
  return `def predict(row: dict) -> ${regression ? 'float' : 'str'}:\n${body}`;
}

export const PYTHON: Language = {
  string: (text) => JSON.stringify(text),
  double,
  comment: (text) => `# ${oneLine(text)}`.trimEnd(),
  cell: (name) => `row[${JSON.stringify(name)}]`,
  missing: (cell) => `missing(${cell})`,
  present: (cell) => `not missing(${cell})`,
  compareNumber: (cell, sign, cut) => `number(${cell}) ${sign} ${double(cut)}`,
  compareDate: (cell, sign, cut) => `instant(${cell}) ${sign} instant("${cut}")`,
  among: (cell, labels) => `among(${cell}, ${labels})`,
  notAmong: (cell, labels) => `not among(${cell}, ${labels})`,
  and: ' and ',
  or: ' or ',
  indent: '    ',
  when: (test) => `if ${test}:`,
  give: (value) => `return ${value}`,

  typing: {
    number: 'a float or an int',
    date: 'a date, a datetime or ISO 8601 text; UTC unless it has a zone',
    category: 'a str, spelled as below; letter case and padding do not matter',
    text: 'a str',
  },
  usage: [
    'Call predict(row) with a dict that has these keys. None, NaN and "" mean missing.',
    'Other marks that a CSV may have for missing, such as NA or ?, must be turned into None first.',
  ],
  gap: '\n\n\n',
  preamble: ({ inputs }) =>
    inputs.some(({ type }) => type === 'date') ? ['from datetime import datetime, timedelta, timezone'] : [],
  helpers: {
    missing: `def missing(value):
    return value is None or value != value or str(value).strip() == ""`,
    number: `def number(value):
    """NaN if missing, so that it is on neither side of a cut."""
    return float("nan") if missing(value) else float(value)`,
    date: `def instant(value):
    """Milliseconds since 1970 in UTC, or NaN if missing."""
    if missing(value):
        return float("nan")
    moment = datetime.fromisoformat(str(value).strip().replace("Z", "+00:00"))
    moment = moment.replace(tzinfo=moment.tzinfo or timezone.utc)
    return (moment - datetime(1970, 1, 1, tzinfo=timezone.utc)) // timedelta(milliseconds=1)`,
    category: AMONG,
    text: AMONG,
  },
  predict,
  node: (name, body) => `def ${name}(row):\n${body}`,
  constant: (name, value) => `${name} = ${value}`,
  pair: (share, next) => `(${share}, ${next})`,
  blend: (width, regression) =>
    predict(
      `    # A node gives the (share, node or leaf) pairs that the row goes to next.
    totals = [0.0] * ${width}
    pending = [(1.0, node_0)]
    while pending:
        share, step = pending.pop()
        if callable(step):
            pending += [(share * part, child) for part, child in reversed(step(row))]
        else:
            totals = [total + share * value for total, value in zip(totals, step)]
${
  regression
    ? '    return totals[0]'
    : `    # The likeliest class; the first of those that tie.
    best = 0
    for index, total in enumerate(totals):
        if total > totals[best] + ${CLASS_TIE}:
            best = index
    return CLASSES[best]`
}`,
      regression,
    ),
};
