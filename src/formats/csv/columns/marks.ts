import type { Warning } from '../../../base/warning';
import { quote } from '../../../base/wording';
import type { MissingMarks } from '../cells/missing';

const REGION_CODE = /^(?:[A-Z]{2}|EMEA|APAC|LATAM)$/;

export interface MarkReading {
  text: string;
  missing: boolean;
}

/**
 * Decides which of a column's trimmed labels mean missing, and reports those that could go either way.
 * `marksInValues` are the marks that the file's columns of numbers and dates use.
 */
export function settleMarks(
  texts: readonly string[],
  name: string,
  marks: MissingMarks,
  marksInValues: ReadonlySet<string>,
): { missing: Set<string>; doubtful: MarkReading[]; warnings: Warning[] } {
  const missing = new Set<string>();
  const doubtful: MarkReading[] = [];
  const hasBlanks = texts.includes('');
  const labels = texts.filter((text) => !marks.amongLabels(text));
  const areRegions = labels.length > 0 && labels.every((label) => REGION_CODE.test(label));
  for (const text of new Set(texts)) {
    const certainty = marks.amongLabels(text);
    let isMissing = certainty === 'possible' ? marksInValues.has(text) : certainty !== undefined;
    // A column that leaves its gaps blank has no need of NA for them.
    if (text === 'NA' && certainty === 'likely')
      isMissing = !areRegions && (marksInValues.has(text) || !hasBlanks);
    if (isMissing) missing.add(text);
    const isDoubtful =
      certainty === 'likely' || (certainty === 'possible' && (isMissing || (hasBlanks && text !== 'none')));
    if (isDoubtful || marks.isOverruled(text)) doubtful.push({ text, missing: isMissing });
  }
  const warnings = doubtful
    .filter(({ text }) => !marks.isOverruled(text))
    .map((mark) => markWarning(mark, name));
  return { missing, doubtful, warnings };
}

function markWarning({ text, missing }: MarkReading, name: string): Warning {
  const reading = missing
    ? 'missing. If it is a category, add it to Not marks for missing (--not-missing).'
    : 'a category. If it means missing, add it to Marks for missing (--missing).';
  return {
    code: 'missing-mark',
    message: `${quote(text)} in ${quote(name)} was read as ${reading}`,
    column: name,
  };
}
