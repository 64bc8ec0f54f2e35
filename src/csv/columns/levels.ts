import type { Warning } from '../../engine/model/schema';
import { LINES_NAMED, quote, quoteSome } from '../../engine/wording';
import { areBooleans, labelKey, tidy, truthOf } from '../cells/labels';
import type { MissingMarks } from '../cells/missing';
import type { LabelCollector } from './labelCollector';

/** A column's cell texts, grouped into labels. */
export interface Labelling {
  /** For each cell text, its label; undefined if it means missing. */
  labelOf: (string | undefined)[];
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
  const { missing, warnings } = settleMarks(texts, name, marks, marksInValues);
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
  return { labelOf, warnings: [...warnings, ...mergeWarnings(merged, column, name)] };
}

/** Decides whether NA, None and their like mean missing in this column, and says so. */
function settleMarks(
  texts: readonly string[],
  name: string,
  marks: MissingMarks,
  marksInValues: ReadonlySet<string>,
): { missing: Set<string>; warnings: Warning[] } {
  const missing = new Set<string>();
  const warnings: Warning[] = [];
  const hasBlanks = texts.includes('');
  const labels = texts.filter((text) => !marks.amongLabels(text));
  const areRegionCodes =
    labels.length > 0 && labels.every((label) => /^[A-Z]{2}$|^(EMEA|APAC|LATAM)$/.test(label));
  for (const text of new Set(texts)) {
    const certainty = marks.amongLabels(text);
    if (certainty === undefined) continue;
    let isMissing = certainty === 'certain' || marksInValues.has(text);
    // A column that leaves its gaps blank has no need of NA for them.
    if (text === 'NA' && certainty === 'likely') isMissing = !areRegionCodes && (isMissing || !hasBlanks);
    else isMissing ||= certainty === 'likely';
    if (isMissing) missing.add(text);
    if (certainty === 'certain' || (certainty === 'possible' && !isMissing && !hasBlanks)) continue;
    const message = isMissing
      ? `${quote(text)} in ${quote(name)} was read as missing. If it is a category, add it to Not marks for missing (--not-missing).`
      : `${quote(text)} in ${quote(name)} was read as a category. If it means missing, add it to Marks for missing (--missing).`;
    warnings.push({ code: 'missing-mark', message, column: name });
  }
  return { missing, warnings };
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
