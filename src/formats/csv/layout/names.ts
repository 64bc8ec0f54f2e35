import { detach, tidy } from '../../../table/cells/labels';
import { positionalName } from '../../../table/names';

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
