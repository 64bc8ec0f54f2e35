import { oneLine } from '../../../present/conditions';
import type { Input } from '../inputs';
import type { Language } from './language';
import { TYPESCRIPT_HELPERS } from './typescriptHelpers';

const TYPES = {
  text: 'string',
  number: 'number',
  numbers: 'number[]',
  rates: 'Record<string, number>',
  steps: 'Step[]',
};
const GIVEN = { amounts: 'number | string', dates: 'Date | string', lookUp: 'string | number | boolean' };

/** The compiler gives up on a function with about 2,000 conditions in a row, and a test has up to three. */
const MOST_CHECKED_NODES = 1000;

function fields(inputs: Input[], typeOf: (input: Input) => string): string {
  return `{\n${inputs.map((input) => `  ${JSON.stringify(input.name)}: ${typeOf(input)};\n`).join('')}}`;
}

export const TYPESCRIPT: Language = {
  string: (text) => JSON.stringify(text),
  double: String,
  comment: (text) => `// ${oneLine(text)}`.trimEnd(),
  cell: (name) => `row[${JSON.stringify(name)}]`,
  missing: (cell) => `missing(${cell})`,
  present: (cell) => `!missing(${cell})`,
  compareNumber: (cell, sign, cut) => `${cell} ${sign} ${cut}`,
  compareDate: (cell, sign, cut) => `${cell} ${sign} moment("${cut}")`,
  among: (cell, labels) => `among(${cell}, ${labels.join(', ')})`,
  notAmong: (cell, labels) => `!among(${cell}, ${labels.join(', ')})`,
  and: ' && ',
  or: ' || ',
  indent: '  ',
  when: (test) => `if (${test}) {`,
  endWhen: '}',
  give: (value) => `return ${value};`,

  nan: 'NaN',
  none: 'null',
  gap: '\n\n',
  preamble(inputs, helpers, longestTree) {
    const isLabel = (input: Input): boolean => input.kind === 'lookUp' && input.other !== null;
    const cells = fields(inputs, (input) => (isLabel(input) ? 'string | number' : 'number'));
    const unchecked =
      '// @ts-nocheck: the tree is too long for control flow analysis. Calls to it are still checked.';
    return [
      ...(longestTree > MOST_CHECKED_NODES ? [unchecked] : []),
      `export interface Row ${fields(inputs, ({ kind }) => `${GIVEN[kind]} | null`)}`,
      ...(helpers.has('read')
        ? [`/** A row that has been read. NaN is missing. */\ninterface Cells ${cells}`]
        : []),
    ];
  },
  helpers: TYPESCRIPT_HELPERS,
  entry: (name, type, body, reads) =>
    `export function ${name}(given: Row): ${TYPES[type]} {\n${reads ? '  const row = read(given);\n' : ''}${body.join('\n')}\n}`,
  inner: (name, type, body) => `function ${name}(row: Cells): ${TYPES[type]} {\n${body.join('\n')}\n}`,
  constant: (name, value, type) => `const ${name}: ${type} = ${value};`,
  local: (name, value) => `const ${name} = ${value};`,
  // Only in brackets is __proto__ an ordinary key.
  mapping: (entries) =>
    `{ ${entries.map(([key, value]) => `${key === '"__proto__"' ? `[${key}]` : key}: ${value}`).join(', ')} }`,
  has: (mapping, key) => `${key} in ${mapping}`,
};
