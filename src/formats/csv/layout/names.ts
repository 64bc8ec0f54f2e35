import { detach, tidy } from '../cells/labels';

function positionalName(position: number): string {
  return `Column ${position + 1}`;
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

/** Equal for names that differ only in letter case, spaces or underscores. */
export function looseName(name: string): string {
  return tidy(name)
    .toLowerCase()
    .replace(/[\s_]+/g, '');
}

/** Finds columns by their exact names, or else loosely where just one column fits. */
export function nameFinder(names: readonly string[]): (name: string) => number | undefined {
  const exact = new Map(names.map((name, position) => [name, position]));
  const loose = new Map<string, number | undefined>();
  names.forEach((name, position) => {
    const key = looseName(name);
    loose.set(key, loose.has(key) ? undefined : position);
  });
  return (name) => exact.get(name) ?? loose.get(looseName(name));
}

/** "customerID" and "Customer_id" both give "customer id". */
export function wordsOf(name: string): string {
  return name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\d#]+/gu, ' ')
    .trim();
}
