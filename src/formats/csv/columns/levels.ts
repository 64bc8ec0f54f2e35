import type { Warning } from '../../../base/warning';
import { LINES_NAMED, quote, quoteSome } from '../../../base/wording';
import { areBooleans, labelKey, tidy, truthOf } from '../cells/labels';
import type { MissingMarks } from '../cells/missing';
import type { LabelCollector } from './labelCollector';
import { settleMarks, type MarkReading } from './marks';

/** A column's cell texts, grouped into labels. */
export interface Labelling {
  /** For each cell text, its label; undefined if it means missing. */
  labelOf: (string | undefined)[];
  marks: MarkReading[];
  warnings: Warning[];
}

/** `marksInValues` are the marks for missing that the file's columns of numbers and dates use. */
export function labelColumn(
  column: LabelCollector,
  name: string,
  marks: MissingMarks,
  marksInValues: ReadonlySet<string>,
): Labelling {
  const texts = column.texts.map(tidy);
  const { missing, doubtful, warnings } = settleMarks(texts, name, marks, marksInValues);
  const codes = [...texts.keys()].filter((code) => !missing.has(texts[code]));
  const keys = texts.map(labelKey);
  const isBoolean = areBooleans(codes.map((code) => keys[code]));
  const groups = new Map<string, number[]>();
  for (const code of codes) {
    const key = isBoolean ? String(truthOf(keys[code])) : keys[code];
    const group = groups.get(key);
    if (group) group.push(code);
    else groups.set(key, [code]);
  }
  const labelOf = new Array<string | undefined>(texts.length).fill(undefined);
  for (const group of groups.values()) {
    group.sort((a, b) => column.counts[b] - column.counts[a]);
    for (const code of group) labelOf[code] = texts[group[0]];
  }
  const merged = [...groups.values()].filter((group) => group.length > 1);
  return { labelOf, marks: doubtful, warnings: [...warnings, ...mergeWarnings(merged, column, name)] };
}

function mergeWarnings(merged: number[][], column: LabelCollector, name: string): Warning[] {
  if (merged.length === 0) return [];
  const example = quoteSome(merged[0].map((code) => column.texts[code]));
  const lines = merged.flatMap((group) => group.slice(1).map((code) => column.firstLines[code]));
  const more = merged.length > 1 ? ` So were the spellings of ${merged.length - 1} more.` : '';
  return [
    {
      code: 'merged-labels',
      message: `In ${quote(name)}, the spellings ${example} were read as one label.${more}`,
      column: name,
      lines: lines.sort((a, b) => a - b).slice(0, LINES_NAMED),
    },
  ];
}

/** Rewrites codes in place as indices into the levels that it returns, which are in order of first appearance. */
export function codeLevels(values: Float64Array, labelOf: readonly (string | undefined)[]): string[] {
  const levels = new Map<string, number>();
  const levelOf = new Float64Array(labelOf.length).fill(-1);
  for (let row = 0; row < values.length; row++) {
    const code = values[row];
    if (levelOf[code] === -1) {
      const label = labelOf[code];
      if (label !== undefined && !levels.has(label)) levels.set(label, levels.size);
      levelOf[code] = label === undefined ? NaN : (levels.get(label) ?? NaN);
    }
    values[row] = levelOf[code];
  }
  return [...levels.keys()];
}
