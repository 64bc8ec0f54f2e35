import { InputError } from '../base/errors';
import { OPTIONS, type OptionSpec, type TrainOptions } from '../base/options';
import { quote, quoteSome } from '../base/wording';
import { detach, tidy } from './cells/labels';

/** Equal for names that differ only in letter case, spaces or underscores. */
export function looseName(name: string): string {
  return tidy(name)
    .toLowerCase()
    .replace(/[\s_]+/g, '');
}

/** The one rule for naming a column: exactly, or else loosely where just one column fits. */
export function nameFinder(names: readonly string[]): (name: string) => number | undefined {
  const exact = new Map(names.map((name, position) => [name, position]));
  const loose = new Map<string, number | undefined>();
  names.forEach((name, position) => {
    const key = looseName(name);
    loose.set(key, loose.has(key) ? undefined : position);
  });
  return (name) => exact.get(name) ?? loose.get(looseName(name));
}

/** Splits COLUMN=VALUE at the first "=" that follows a column's name, since either side may hold one. */
export function splitPair(text: string, names: readonly string[]): [column: string, value: string] {
  const find = nameFinder(names);
  const signs = [...text.matchAll(/=/g)].map(({ index }) => index);
  const at = signs.find((index) => find(text.slice(0, index)) !== undefined) ?? signs.at(0) ?? text.length;
  return [text.slice(0, at), text.slice(at + 1)];
}

/** The options with each column that they name renamed. */
export function renameColumns(
  options: TrainOptions,
  names: readonly string[],
  rename: (name: string, spec: OptionSpec) => string,
): TrainOptions {
  const entries = Object.entries(options).map(([key, value]) => {
    const spec: OptionSpec | undefined = OPTIONS[key as keyof TrainOptions];
    if (value === undefined || !(spec?.input.startsWith('column') || spec?.namesColumn)) return [key, value];
    const renamed = (text: string): string => {
      if (!spec.namesColumn) return rename(text, spec);
      const [name, rest] = splitPair(text, names);
      return `${rename(name, spec)}=${rest}`;
    };
    return [key, Array.isArray(value) ? value.map(renamed) : renamed(value as string)];
  });
  return Object.fromEntries(entries) as TrainOptions;
}

/** The options with every column named as the file names it, so that later code compares names exactly. */
export function withExactNames(options: TrainOptions, names: readonly string[], file: string): TrainOptions {
  const find = nameFinder(names);
  return renameColumns(options, names, (name, { title }) => {
    // Options keep their columns when the user says that a file has a header after all, or has it elsewhere.
    const place =
      options.header || options.firstLine
        ? names.findIndex((_, position) => positionalName(position) === name)
        : -1;
    const exact = names[find(name) ?? place];
    if (exact !== undefined) return exact;
    throw new InputError(
      'usage',
      `${title}: ${file} has no column ${quote(name)}. It has ${quoteSome(names, 30)}.`,
    );
  });
}

export function positionalName(position: number): string {
  return `Column ${position + 1}`;
}

/** "customerID" and "Customer_id" both give "customer id". */
export function wordsOf(name: string): string {
  return name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\d#]+/gu, ' ')
    .trim();
}

/** The labels in "low,mid,high". One that holds a comma is in quotes. */
export function splitLabels(text: string): string[] {
  const labels = [...text.matchAll(/ *"((?:[^"]|"")*)" *(?=,|$)|[^,]+/g)];
  return labels.map(([bare, quoted]) => tidy(quoted?.replaceAll('""', '"') ?? bare)).filter(Boolean);
}

export function joinLabels(labels: readonly string[]): string {
  return labels.map((label) => (/,|^"/.test(label) ? `"${label.replaceAll('"', '""')}"` : label)).join(',');
}

export function isPositionalName(name: string): boolean {
  return /^Column \d+$/.test(name);
}

/** A different name for each column. An empty header is named by its position; a repeated one is numbered. */
export function uniqueNames(header: readonly string[]): string[] {
  const given = header.map((cell) => detach(tidy(cell)));
  const written = new Set(given);
  const taken = new Set<string>();
  const copies = new Map<string, number>();
  return given.map((cell, position) => {
    const base = cell || positionalName(position);
    let name = base;
    while (taken.has(name) || (name !== cell && written.has(name))) {
      const copy = (copies.get(base) ?? 1) + 1;
      copies.set(base, copy);
      name = `${base} (${copy})`;
    }
    taken.add(name);
    return name;
  });
}
