import { CLASS_TIE } from '../../../model/answer';
import { marksList, MONTHS, ONE_STEP, PATTERNS, POWERS, timeUnitsList } from '../patterns';
import type { Language } from './language';

export const TYPESCRIPT_HELPERS: Language['helpers'] = {
  missing: `function missing(value: string | number): boolean {
  return value !== value;
}`,

  among: `function among(value: string | number, ...names: (string | number)[]): boolean {
  return names.indexOf(value) >= 0;
}`,

  reached: `/** Where a row goes next: a share of it, and a node or a leaf's number. */
type Step = [number, ((row: Cells) => Step[]) | number];

/** Each leaf that the row reaches, with the share of it that gets there. */
function reached(row: Cells): [number, number][] {
  const leaves: [number, number][] = [];
  const pending: Step[] = [[1, node_0]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [share, step] = next;
    if (typeof step === "number") leaves.push([share, step]);
    else for (const [part, child] of step(row).reverse()) pending.push([share * part, child]);
  }
  return leaves;
}`,

  blend: `function blend(row: Cells): number[] {
  const totals: number[] = [];
  for (const [share, leaf] of reached(row)) {
    LEAVES[leaf].forEach((value, index) => (totals[index] = (totals[index] ?? 0) + share * value));
  }
  return totals;
}`,

  foremost: `/** The leaf that gets most of the row. */
function foremost(row: Cells): number {
  const leaves = reached(row);
  return leaves[largest(leaves.map(([share]) => share))][1];
}`,

  added: `function added(row: Cells, base: number[], divisor: number): number[] {
  const totals = base.map(() => 0);
  for (const [tree, first] of TREES) tree(row).forEach((value, index) => (totals[first + index] += value));
  return base.map((start, output) => start + totals[output] / divisor);
}`,

  logistic: `function logistic(margins: number[]): number[] {
  const second = 1 / (1 + Math.exp(-margins[0]));
  return [1 - second, second];
}`,

  softmax: `function softmax(margins: number[]): number[] {
  const powers = margins.map((margin) => Math.exp(margin - Math.max(...margins)));
  const total = powers.reduce((a, b) => a + b);
  return powers.map((power) => power / total);
}`,

  exponential: `function exponential(margins: number[]): number[] {
  return margins.map(Math.exp);
}`,

  largest: `/** Where the largest is; the first of those that tie. */
function largest(values: number[]): number {
  return values.reduce((best, value, index) => (value > values[best] + ${CLASS_TIE} ? index : best), 0);
}`,

  read: `type Reader = (value: unknown) => string | number;

function read(given: Row): Cells {
  const cells = Object.create(null);
  for (const [name, reader] of COLUMNS) {
    if (!(name in given)) throw new RangeError('The row lacks the column "' + name + '".');
    const value: unknown = given[name as keyof Row];
    try {
      cells[name] = reader(value);
    } catch (error) {
      throw new RangeError('Cannot read "' + value + '" in the column "' + name + '": ' + (error as Error).message + ".");
    }
  }
  return cells;
}`,

  tidy: String.raw`/** A cell as text without its padding, whatever type it came in. */
function tidy(value: unknown): string {
  if (value === null || value === undefined || value !== value) return "";
  const text = value instanceof Date ? value.toISOString() : String(value).replace(/\xa0/g, " ").normalize();
  return text.replace(/^[\s\0\u200b]+|[\s\0\u200b]+$/g, "").replace(/^(?:${PATTERNS.guard})$/, "$1$2");
}`,

  MISSING: `const MISSING = new Set<string | number>(${marksList('  ')});`,

  labels: String.raw`/** Each line of the table is a label, and then its spellings in lower case. */
function labels(table: (string | number | null)[][], other: string | null): Reader {
  const meanings = new Map<unknown, string | number | null>();
  for (const [label, ...spellings] of table) for (const spelling of spellings) meanings.set(spelling, label);
  return (value) => {
    const text = tidy(value).toLowerCase().replace(/\.+$/, "");
    const key = !meanings.has(text) && /^${PATTERNS.numeral}$/.test(text) ? Number(text) : text;
    const meaning = meanings.has(key) ? meanings.get(key) : MISSING.has(key) ? NaN : other;
    if (meaning === null || meaning === undefined) throw new Error("it is not written as in training");
    return meaning;
  };
}`,

  exactly: `/** Spellings whose letter case or digits matter. */
function exactly(table: (string | number)[][], otherwise: Reader): Reader {
  const meanings = new Map<unknown, string | number>();
  for (const [label, ...spellings] of table) for (const spelling of spellings) meanings.set(spelling, label);
  return (value) => meanings.get(tidy(value)) ?? otherwise(value);
}`,

  textual: `function textual(numbers: unknown[], otherwise: Reader): Reader {
  return (value) => {
    if (numbers.indexOf(value) >= 0) throw new Error("several labels are this number, so read the column as text");
    return otherwise(value);
  };
}`,

  amount: `/** Reads numbers or dates. The marks mean missing, as the usual ones do. */
function amount(parse: (text: string) => number, ...marks: (string | number)[]): Reader {
  return (value) => {
    const text = tidy(value);
    const found = MISSING.has(text.toLowerCase()) || marks.indexOf(text.toLowerCase()) >= 0 ? NaN : parse(text);
    return marks.indexOf(found) >= 0 ? NaN : found;
  };
}`,

  ungrouped: String.raw`function ungrouped(otherwise: Reader): Reader {
  return (value) => {
    if (typeof value === "number" && /^-?[1-9]\d?\d?\.\d{3}$/.test(String(value))) {
      throw new Error("its point may have separated thousands, so read the column as text");
    }
    return otherwise(value);
  };
}`,

  number: `function number(text: string): number {
  if (/^[-+]?inf(inity)?$/i.test(text)) return text[0] === "-" ? -Infinity : Infinity;
  if (!/^${PATTERNS.numeral}$/i.test(text)) throw new Error("it is not a number as training wrote them");
  return Number(text);
}`,

  separated: String.raw`/** Takes 1,234.5 or 1.234,5, and (5) for -5. */
function separated(parse: (text: string) => number, thousands: string, decimal: string): typeof parse {
  const grouped = new RegExp("^[-+]?[1-9]\\d?\\d?([" + thousands + "]\\d{3})+([" + decimal + "]\\d*)?$");
  return (written) => {
    const text = written.replace(/^\((.*)\)$/, "-$1");
    return parse((grouped.test(text) ? text.split(new RegExp("[" + thousands + "]")).join("") : text).replace(decimal, "."));
  };
}`,

  abbreviated: String.raw`function abbreviated(parse: (text: string) => number): typeof parse {
  const powers: Record<string, string> = ${JSON.stringify(POWERS)};
  return (text) => parse(text.replace(/(\d)([a-z]{1,2})$/i, (all, digit, end) => (powers[end] ? digit + powers[end] : all)));
}`,

  unit: String.raw`/** Drops the unit. Without it, a number below the least may be on another scale. */
function unit(parse: (text: string) => number, spellings: string[], least: number): typeof parse {
  const anySpelling = "(?:" + spellings.join("|").replace(/[$.]/g, "\\$&") + ")";
  const atAnEnd = new RegExp("^([-+(]?)" + anySpelling + " ?| ?" + anySpelling + "(\\)?)$");
  return (text) => {
    const bare = text.replace(atAnEnd, "$1$2");
    const found = parse(bare);
    if (bare === text && found !== 0 && Math.abs(found) < least) {
      throw new Error("without " + spellings[0] + " its scale is in doubt");
    }
    return found;
  };
}`,

  bounded: `/** Takes <5 for the number just below 5, >5 for the one just above, and 5+ for 5. */
function bounded(parse: (text: string) => number): typeof parse {
  return (text) => {
    const [, sign = "", limit = text] = /^${PATTERNS.bound}$/.exec(text) ?? [];
    const [found, side] = [parse(limit), Number(sign === ">") - Number(sign === "<")];
    return side ? found + side * (Math.abs(found) * ${ONE_STEP} + 5e-324) : found;
  };
}`,

  clock: `/** Reads a time as seconds. In 5:30, the 5 has this many seconds each. */
function clock(firstUnit: number): (text: string) => number {
  return (text) => {
    const parts = /^${PATTERNS.clock}$/.exec(text.toLowerCase());
    const [, first = "", second = "", third = "", fraction = "", half = ""] = parts ?? [];
    const scale = third ? 3600 : firstUnit;
    if (!(second || half) || (half && (+first > 12 || firstUnit === 60)) || (fraction && !third && scale > 60)) {
      throw new Error("it is not a time as training wrote them");
    }
    const whole = half ? (+first % 12) + (half === "p" ? 12 : 0) : +first;
    return Number(whole * scale + (+second * scale) / 60 + +third + fraction);
  };
}`,

  duration: `const TIME_UNITS: [string, number][] = ${timeUnitsList('  ')};

/** Reads 1h 30m, or 2 days 04:00:00, as seconds. */
function duration(text: string): number {
  let [total, rest] = [0, text.toLowerCase()];
  for (let part; (part = /^${PATTERNS.durationPart}/.exec(rest)); rest = rest.slice(part[0].length)) {
    const [, count, word] = part;
    const known = TIME_UNITS.find(([pattern]) => word.match(pattern));
    if (!known) throw new Error("its unit of time is unknown");
    total += +count * known[1];
  }
  return total + (rest === "" || text === "0" ? 0 : clock(3600)(rest));
}`,

  moment: `/** Milliseconds since 1970. */
function moment(text: string): number {
  return Date.parse(text + "Z");
}`,

  dates: String.raw`/** Reads a date as milliseconds since 1970 in UTC. The order and the year settle one such as 01/02/03. */
function dates(order: string, firstYear: number): (text: string) => number {
  const months = "${MONTHS}".split(" ");
  const dayPattern = /${PATTERNS.day}/;
  const timePattern = /${PATTERNS.time}/;
  const pattern = new RegExp("^" + dayPattern.source + "(?:" + timePattern.source + ")?$", "i");
  return (text) => {
    // A month is its first day.
    const date = text.replace(/^(\d\d)\/((?:19|20)\d\d)$/, "$2/$1/1").replace(/^(?=[a-z]+-\d\d$)/i, "1-");
    const parts = pattern.exec(date.toLowerCase())?.map((part) => part ?? "") ?? [];
    const [, a = "", b = "", c = "", hour, minutes, seconds, half, sign, zoneHours, zoneMinutes] = parts;
    const way = isNaN(+a) ? "mdy" : a.length === 4 ? "ymd" : isNaN(+b) ? "dmy" : order;
    const [year, month, day] = ["y", "m", "d"].map((letter) => [a, b, c][way.indexOf(letter)] ?? "");
    const monthIndex = isNaN(+month) ? months.findIndex((name) => name.startsWith(month)) : +month - 1;
    const fullYear = year.length === 2 ? firstYear + ((+year + 100 - (firstYear % 100)) % 100) : +year;
    const midnight = Date.UTC(fullYear, monthIndex, +day);
    if (fullYear < 1000 || new Date(midnight).getUTCMonth() !== monthIndex || +day > 31 || +hour > (half ? 12 : 24)) {
      throw new Error("it is not a date as training wrote them");
    }
    const hours = half ? (+hour % 12) + (half === "pm" ? 12 : 0) : +hour;
    const zone = (sign === "-" ? -1 : 1) * (+zoneHours * 60 + +zoneMinutes);
    return midnight + (hours * 60 + +minutes - zone) * 60000 + Math.round(+seconds * 1000);
  };
}`,
};
