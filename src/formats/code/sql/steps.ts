import type { Layer, NamedValue, SqlSyntax } from './sqlSyntax';

/** What to put before the names that the export makes up, so that none hides a column of the table. */
export function unusedPrefix(names: string[]): string {
  const isTaken = (prefix: string): boolean =>
    names.some((name) => new RegExp(`^${prefix}(?:[a-z]+_\\d+|blanks|no_break_space)$`, 'i').test(name));
  let prefix = '';
  while (isTaken(prefix)) prefix += '_';
  return prefix;
}

/** Names the steps by which cells are read. Each column's first step is in the first layer, and so on. */
export class Steps {
  private readonly constants = new Map<string, NamedValue>();
  private readonly byDepth: NamedValue[][] = [];
  private readonly prefix: string;
  private column = 0;
  private depth = 0;

  constructor(
    readonly syntax: SqlSyntax,
    names: string[],
  ) {
    this.prefix = unusedPrefix(names);
  }

  /** Starts on the next column. Gives its cell as it is, and as trimmed text, which is empty for NULL. */
  start(name: string): { column: string; text: string } {
    const { syntax } = this;
    [this.column, this.depth] = [this.column + 1, 0];
    const trimmed = syntax.trimmed(syntax.column(name), (constant, text) => {
      this.constants.set(constant, {
        name: this.prefix + constant,
        type: 'text',
        lines: [syntax.string(text)],
      });
      return this.prefix + constant;
    });
    let column = syntax.column(name);
    if (syntax.hidesColumns) [column, this.depth] = [this.add('cell', column), 0];
    return { column, text: this.add('text', `coalesce(${trimmed}, '')`) };
  }

  add(role: string, value: string, type: NamedValue['type'] = 'text'): string {
    const name = `${this.prefix}${role}_${this.column}`;
    (this.byDepth[this.depth] ??= []).push({ name, type, lines: [value] });
    return this.syntax.refer(this.layerName(this.depth++), name);
  }

  layers(): Layer[] {
    const layers = this.byDepth.map((bindings, depth) => ({ name: this.layerName(depth), bindings }));
    const bindings = [...this.constants.values()];
    return bindings.length > 0
      ? [
          {
            name: 'characters',
            note: 'Padding: a no-break space, and a space, a tab and a line end.',
            bindings,
          },
          ...layers,
        ]
      : layers;
  }

  private layerName(depth: number): string {
    return `${this.prefix}step_${depth + 1}`;
  }
}

export function choice(arms: [test: string, value: string][], otherwise?: string): string {
  const last = otherwise === undefined ? '' : ` ELSE ${otherwise}`;
  return `CASE ${arms.map(([test, value]) => `WHEN ${test} THEN ${value}`).join(' ')}${last} END`;
}

export function isAmong(syntax: SqlSyntax, text: string, options: Iterable<string>): string {
  const literals = [...new Set(options)].map(syntax.string);
  return literals.length === 1 ? `${text} = ${literals[0]}` : `${text} IN (${literals.join(', ')})`;
}

export function replaced(syntax: SqlSyntax, text: string, pairs: [from: string, to: string][]): string {
  return pairs.reduce(
    (inner, [from, to]) => `replace(${inner}, ${syntax.string(from)}, ${syntax.string(to)})`,
    text,
  );
}
