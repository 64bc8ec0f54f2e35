import { oneLine } from '../../../present/conditions';
import type { Language } from './language';
import { PYTHON_HELPERS } from './pythonHelpers';

const TYPES = { text: 'str', number: 'float', numbers: 'list', rates: 'dict', steps: 'list' };
const IMPORTS = {
  'math.': 'import math',
  're.': 'import re',
  'unicodedata.': 'import unicodedata',
  'datetime(': 'from datetime import datetime, timedelta',
};

/** Without a point or an exponent, Python would read an integer and compare it by all its digits. */
function double(value: number): string {
  return String(value).replace(/^-?\d+$/, '$&.0');
}

export const PYTHON: Language = {
  string: (text) => JSON.stringify(text),
  double,
  comment: (text) => `# ${oneLine(text)}`.trimEnd(),
  cell: (name) => `row[${JSON.stringify(name)}]`,
  missing: (cell) => `missing(${cell})`,
  present: (cell) => `not missing(${cell})`,
  compareNumber: (cell, sign, cut) => `${cell} ${sign} ${double(cut)}`,
  compareDate: (cell, sign, cut) => `${cell} ${sign} moment("${cut}")`,
  among: (cell, labels) =>
    labels.length > 1 ? `${cell} in {${labels.join(', ')}}` : `${cell} == ${labels[0]}`,
  notAmong: (cell, labels) =>
    labels.length > 1 ? `${cell} not in {${labels.join(', ')}}` : `${cell} != ${labels[0]}`,
  and: ' and ',
  or: ' or ',
  indent: '    ',
  when: (test) => `if ${test}:`,
  give: (value) => `return ${value}`,

  nan: 'math.nan',
  none: 'None',
  gap: '\n\n\n',
  preamble(_, helpers) {
    const source = [...helpers].map((name) => PYTHON_HELPERS[name]).join('');
    const imports = Object.entries(IMPORTS).flatMap(([use, line]) => (source.includes(use) ? line : []));
    return imports.length > 0 ? [imports.join('\n')] : [];
  },
  helpers: PYTHON_HELPERS,
  entry: (name, type, body, reads) =>
    `def ${name}(row: dict) -> ${TYPES[type]}:\n${reads ? '    row = read(row)\n' : ''}${body.join('\n')}`,
  inner: (name, _, body) => `def ${name}(row):\n${body.join('\n')}`,
  constant: (name, value) => `${name} = ${value}`,
  local: (name, value) => `${name} = ${value}`,
  mapping: (entries) => `{${entries.map(([key, value]) => `${key}: ${value}`).join(', ')}}`,
  has: (mapping, key) => `${key} in ${mapping}`,
};
