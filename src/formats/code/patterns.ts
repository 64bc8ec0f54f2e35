import { USUAL_MARKS } from '../../table/cells/missing';
import { TIME_UNITS } from '../../table/cells/times';

export const MISSING_MARKS = Object.values(USUAL_MARKS).flat();

/** Regular expressions that mean the same in Python and JavaScript. Each must match a whole cell, in any case. */
export const PATTERNS = {
  numeral: String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?`,
  /** How a spreadsheet keeps a cell as text. */
  guard: String.raw`'?=\x22(.*)\x22|'([-+=@].*)`,
  bound: String.raw`(<=|>=|≤|≥|<|>)? ?(.+?) ?\+?`,
  clock: String.raw`(\d+)(?::([0-5]\d))?(?::([0-5]\d))?(\.\d+)? ?(?:([ap])\.?m\.?)?`,
  durationPart: String.raw`(\d+(?:\.\d+)?) ?([a-z]+),? ?(?:and )?`,
  day: String.raw`(\d{4}|\d\d?|[a-z]{3,9})(?:[-/. ]|(?=[a-z]{3}\d))(\d\d?|[a-z]{3,9})(?:,?[-/. ]|(?<=[a-z]))(\d{4}|\d\d?)`,
  time: String.raw`(?:[T:]|,? +)(\d\d?):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?([ap]m)? ?(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?`,
};

export const MONTHS = 'january february march april may june july august september october november december';
export const POWERS = { k: 'e3', K: 'e3', M: 'e6', mn: 'e6', B: 'e9', bn: 'e9' };

/** Added to a double as a share of it, this gives the next double. */
export const ONE_STEP = 1.2e-16;

/** A list in lines of a few items each. */
function listed(items: string[], perLine: number, indent: string): string {
  const lines = items.map((item, at) => `${at % perLine === 0 ? `\n${indent}` : ' '}${item},`);
  return `[${lines.join('')}\n]`;
}

export function marksList(indent: string): string {
  return listed(
    MISSING_MARKS.map((mark) => JSON.stringify(mark)),
    11,
    indent,
  );
}

export function timeUnitsList(indent: string): string {
  return listed(
    TIME_UNITS.map(([{ source }, seconds]) => `[${JSON.stringify(source)}, ${seconds}]`),
    2,
    indent,
  );
}
