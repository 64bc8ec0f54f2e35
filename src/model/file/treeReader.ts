import type { InputError } from '../../base/errors';
import { quote } from '../../base/wording';
import type { ColumnSchema } from '../../table/columnSchema';
import type { Decision } from '../decision';
import { branchCount, noteSchema, valueBranchCount, type NodeNote, type Split } from '../node';
import type { NodeStats } from '../nodeArrays';
import { Tree } from '../tree';
import { TreeWriter } from '../treeWriter';
import { damaged, type NodeLine, type SavedFigures } from './schema';

const NOTE_KEYS = Object.keys(noteSchema.entries) as (keyof NodeNote)[];

/** Turns a file's lines and figures into trees, and refuses any that could not be walked or shown. */
export class TreeReader {
  private readonly columnOf: Map<string, number>;
  private readonly levelsOf = new Map<number, Map<string, number>>();

  /** A tree that we trained has every figure. */
  constructor(
    private readonly columns: ColumnSchema[],
    private readonly classCount: number,
    private readonly isOurs: boolean,
  ) {
    this.columnOf = new Map(columns.map(({ name }, column) => [name, column]));
  }

  read(lines: NodeLine[], figures: SavedFigures, decision?: Decision): Tree {
    const writer = new TreeWriter(lines.length);
    let openBranches = 1;
    let leaves = 0;
    lines.forEach((line, index) => {
      if (openBranches === 0) throw damaged(`node ${index} belongs to no branch`);
      if ((line.decides ?? -1) >= this.classCount) throw damaged(`node ${index} decides on no class`);
      const split = line.leaf === undefined ? this.splitOf(line, index) : undefined;
      const stop = split ? undefined : figures.stops[figures.stopOfLeaf[leaves++]];
      writer.push({ samples: 0, impurity: 0, split, stop, note: noteOf(line) });
      openBranches += branchCount(split) - 1;
    });
    if (openBranches > 0) throw damaged('a branch leads to no node');

    const size = lines.length;
    const { value, heldOut } = figures;
    const valueWidth = value?.length === size ? 1 : this.classCount;
    return new Tree(
      {
        ...writer.finish(),
        decision,
        stats: this.statsOf(figures, size),
        value: value && this.numbers('value', value, size * valueWidth, -Infinity),
      },
      heldOut && {
        samples: this.numbers('heldOut', heldOut.samples, size),
        error: this.numbers('heldOut', heldOut.error, size),
        totals:
          heldOut.totals && this.numbers('heldOut', heldOut.totals, size * (this.classCount || 1), -Infinity),
      },
    );
  }

  private statsOf(figures: SavedFigures, size: number): NodeStats {
    const { samples, weight, counts, weights, mean, impurity, gain, value } = figures;
    if (counts ? mean : !mean && !value) throw damaged('its nodes need either class counts or a mean');
    if (counts && !weight !== !weights) throw damaged('its nodes need a weight for each class');
    if ((weight ?? samples)[0] === 0 && !value) throw damaged('its root has no rows');
    return {
      samples: this.numbers('samples', samples, size),
      weight: weight && this.numbers('weight', weight, size),
      counts: counts && this.numbers('counts', counts, size * this.classCount),
      weights: weights && this.numbers('weights', weights, size * this.classCount),
      mean: mean && this.numbers('mean', mean, size, -Infinity),
      impurity: this.numbers('impurity', impurity, size),
      gain: this.numbers('gain', gain, size, -Infinity),
    };
  }

  private numbers(name: string, list: (number | null)[], length: number, least = 0): Float64Array {
    if (list.length !== length)
      throw damaged(`its figures have ${list.length} numbers for "${name}", and need ${length}`);
    const numbers = new Float64Array(length);
    for (let i = 0; i < length; i++) {
      const number = list[i];
      if (number === null ? this.isOurs : !(number >= least && Number.isFinite(number)))
        throw damaged(`its figures have ${number} for "${name}"`);
      numbers[i] = number ?? NaN;
    }
    return numbers;
  }

  private splitOf({ column: name, upTo, groups, missing, otherwise }: NodeLine, index: number): Split {
    const fault = (cause: string): InputError => damaged(`node ${index} ${cause}`);
    if (name === undefined || otherwise === undefined) throw fault('is neither a leaf nor a whole question');
    const column = this.columnOf.get(name) ?? -1;
    if (!this.columns[column]?.used) throw fault('splits on a column that the tree does not use');
    const { levels, type } = this.columns[column];
    const threshold = typeof upTo === 'string' && type === 'date' ? Date.parse(upTo) : upTo;
    if (typeof threshold === 'string' || (levels ? threshold !== undefined : groups))
      throw fault(`does not fit the type of ${quote(name)}`);
    if (
      threshold !== undefined &&
      !(type === 'date' ? hasFourDigitYear(threshold) : Number.isFinite(threshold))
    )
      throw fault(`has a cut that is no ${type}`);

    const split: Split = {
      column,
      threshold,
      groups: groups?.map((group) => group.map((label) => this.levelOf(column, label))),
      missing,
      otherwise,
    };
    if (split.groups) {
      const grouped = split.groups.flat();
      if (grouped.includes(-1)) throw fault('names a category that does not exist');
      if (new Set(grouped).size < grouped.length) throw fault('sends a category down two branches');
    }
    const branches = branchCount(split);
    if (branches < 2) throw fault('has fewer than two branches');
    if ((missing ?? 0) > valueBranchCount(split) || (otherwise !== 'spread' && otherwise >= branches))
      throw fault('sends rows down a branch that does not exist');
    return split;
  }

  private levelOf(column: number, label: string): number {
    if (!this.levelsOf.has(column))
      this.levelsOf.set(column, new Map(this.columns[column].levels?.map((each, level) => [each, level])));
    return this.levelsOf.get(column)?.get(label) ?? -1;
  }
}

function noteOf(line: NodeLine): NodeNote | undefined {
  if (!NOTE_KEYS.some((key) => line[key] !== undefined)) return undefined;
  return Object.fromEntries(NOTE_KEYS.flatMap((key) => (line[key] === undefined ? [] : [[key, line[key]]])));
}

function hasFourDigitYear(time: number): boolean {
  const year = new Date(time).getUTCFullYear();
  return year >= 0 && year <= 9999;
}
