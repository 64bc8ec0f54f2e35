import { CLASS_TIE } from '../../model/answer';
import { oneLine } from '../../present/conditions';
import type { Emitter } from './emitter';
import type { Language } from './program';

const TYPES = { number: 'number', date: 'Date | string', category: 'string', text: 'string' };

/** The compiler gives up on a function with about 2,000 conditions in a row, and a test has up to three. */
const MOST_CHECKED_NODES = 1000;

const AMONG = `/** Whether a value is one of the labels, whatever its letter case and padding. */
function among(value: string | null, ...labels: string[]): boolean {
  const text = String(value).trim().toLowerCase();
  return !missing(value) && labels.some((label) => label.toLowerCase() === text);
}`;

function preamble({ inputs, spreads, tree }: Emitter): string[] {
  const fields = inputs.map(({ name, type }) => `  ${JSON.stringify(name)}: ${TYPES[type]} | null;\n`);
  const tooLong = !spreads && tree.size > MOST_CHECKED_NODES;
  return [
    ...(tooLong
      ? ['// @ts-nocheck: predict is too long for control flow analysis. Calls to it are still checked.']
      : []),
    `export interface Row {\n${fields.join('')}}`,
    ...(spreads
      ? [
          '/** Where a row goes next: a share of it, and a node or a leaf. */\ntype Step = [number, ((row: Row) => Step[]) | number[]];',
        ]
      : []),
  ];
}

function predict(body: string, regression: boolean): string {
  return `export function predict(row: Row): ${regression ? 'number' : 'string'} {\n${body}\n}`;
}

export const TYPESCRIPT: Language = {
  string: (text) => JSON.stringify(text),
  double: String,
  comment: (text) => `// ${oneLine(text)}`.trimEnd(),
  cell: (name) => `row[${JSON.stringify(name)}]`,
  missing: (cell) => `missing(${cell})`,
  present: (cell) => `!missing(${cell})`,
  compareNumber: (cell, sign, cut) => `number(${cell}) ${sign} ${cut}`,
  compareDate: (cell, sign, cut) => `instant(${cell}) ${sign} instant("${cut}")`,
  among: (cell, labels) => `among(${cell}, ${labels})`,
  notAmong: (cell, labels) => `!among(${cell}, ${labels})`,
  and: ' && ',
  or: ' || ',
  indent: '  ',
  when: (test) => `if (${test}) {`,
  endWhen: '}',
  give: (value) => `return ${value};`,

  typing: {
    number: 'a number',
    date: 'a Date or ISO 8601 text; UTC unless it has a zone',
    category: 'a string, spelled as below; letter case and padding do not matter',
    text: 'a string',
  },
  usage: [
    'Call predict(row) with an object that has these keys. null, NaN and "" mean missing.',
    'Other marks that a CSV may have for missing, such as NA or ?, must be turned into null first.',
  ],
  gap: '\n\n',
  preamble,
  helpers: {
    missing: `function missing(value: unknown): boolean {
  return value === null || value === undefined || value !== value || String(value).trim() === "";
}`,
    number: `/** NaN if missing, so that it is on neither side of a cut. */
function number(value: number | null): number {
  return missing(value) ? NaN : Number(value);
}`,
    date: String.raw`/** Milliseconds since 1970 in UTC, or NaN if missing. */
function instant(value: Date | string | null): number {
  if (missing(value)) return NaN;
  // Left alone, a time without a zone would be read as local.
  const time = typeof value === "string" ? Date.parse(value.trim().replace(/[T ]([\d:.]+)$/, "T$1Z")) : Number(value);
  if (time !== time) throw new RangeError("Not a date: " + value);
  return time;
}`,
    category: AMONG,
    text: AMONG,
  },
  predict,
  node: (name, body) => `function ${name}(row: Row): Step[] {\n${body}\n}`,
  constant: (name, value) => `const ${name} = ${value};`,
  pair: (share, next) => `[${share}, ${next}]`,
  blend: (width, regression) =>
    predict(
      `  const totals = new Array<number>(${width}).fill(0);
  const pending: Step[] = [[1, node_0]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [share, step] = next;
    if (typeof step === "function") {
      for (const [part, child] of step(row).reverse()) pending.push([share * part, child]);
    } else {
      step.forEach((value, index) => (totals[index] += share * value));
    }
  }
${
  regression
    ? '  return totals[0];'
    : `  // The likeliest class; the first of those that tie.
  let best = 0;
  totals.forEach((total, index) => {
    if (total > totals[best] + ${CLASS_TIE}) best = index;
  });
  return CLASSES[best];`
}`,
      regression,
    ),
};
