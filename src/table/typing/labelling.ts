import type { TrainOptions } from '../../base/options';
import type { Warning } from '../../base/warning';
import { LINES_NAMED, quote, quoteSome } from '../../base/wording';
import { areBooleans, labelKey, tidy, truthOf } from '../cells/labels';
import { anyOf, certaintyOf } from '../cells/missing';
import { numberIn } from '../cells/numbers';
import type { Reading } from '../reading';
import type { TextCollector } from './collectors';
import type { Guess } from './guess';

const REGION_CODE = /^(?:[A-Z]{2}|EMEA|APAC|LATAM)$/;
/** lower, UPPER, Capitalised Words or only the First. */
const AS_TYPED = /^\P{Ll}*$|^(?:\P{L}|(?<!\p{L})\p{Lu}|[^\P{L}\p{Lu}])*$/u;
/** A spelling with less of its label's rows than this is a slip. */
const RARE = 0.05;

export interface LabelContext {
  name: string;
  isTarget: boolean;
  options: TrainOptions;
  /** Whether the user has said that its spellings are merged, or are not. */
  merges?: boolean;
  /** The marks for missing in the file's columns of numbers and dates. */
  marksNearby: ReadonlySet<string>;
  /** For each group of codes, whether the rest of the data differs between them. */
  differ(groups: number[][]): boolean[];
}

/** Settles which of a column's texts mean missing, and which are spellings of one label. */
export function settleLabels(cells: TextCollector, context: LabelContext): Guess {
  const texts = cells.texts.map(tidy);
  const { marks, warnings } = settleMarks(texts, context);
  const codes = [...texts.keys()].filter((code) => texts[code] !== '' && !marks.has(texts[code]));
  const keys = texts.map(spellingKey);
  const isBoolean = areBooleans(codes.map((code) => keys[code]));
  const alike = groupsOf(codes, (code) => (isBoolean ? truthOf(keys[code]) : keys[code]));
  for (const group of alike) group.sort((a, b) => cells.counts[b] - cells.counts[a]);
  const varied = alike.filter((group) => group.some((code) => texts[code] !== texts[group[0]]));
  const { merges = isBoolean || undefined } = context;
  const merged = new Set(
    merges === undefined ? typedAlike(varied, texts, cells.counts, context) : merges ? varied : [],
  );
  const apart = varied.filter((group) => !merged.has(group));

  const labelOf = [...texts];
  for (const group of merged) for (const code of group) labelOf[code] = texts[group[0]];
  const levels = [...new Set(codes.map((code) => labelOf[code]))];
  const spellings = new Map(
    codes.flatMap((code) =>
      cells.texts[code].trim() === labelOf[code] ? [] : [[cells.texts[code].trim(), labelOf[code]] as const],
    ),
  );
  const numbers = levels.flatMap((label) => numberIn(label) ?? []);
  const missingMarks = [...new Set([...(context.options.missing ?? []), ...marks])];
  const reading: Reading = {
    type: 'category',
    levels,
    spellings: [...spellings],
    exact: merges === false || apart.length > 0 || new Set(numbers).size < numbers.length || undefined,
    missingMarks,
  };
  const report = (groups: number[][], code: string, verdict: string, remedy: string): Warning[] => {
    if (groups.length === 0 || context.merges === false) return [];
    const example = quoteSome([...new Set(groups[0].map((one) => texts[one]))]);
    const more = groups.length > 1 ? ` So were the spellings of ${groups.length - 1} more.` : '';
    const lines = groups.flatMap((group) => group.slice(1).map((one) => cells.firstLines[one]));
    const message = `In ${quote(context.name)}, the spellings ${example} were ${verdict}.${more} ${remedy}`;
    return [
      { code, message, column: context.name, lines: lines.sort((a, b) => a - b).slice(0, LINES_NAMED) },
    ];
  };
  return {
    reading,
    warnings: [
      ...warnings,
      ...report(
        [...merged],
        'merged-labels',
        'read as one label',
        'If they differ, set Exact labels (--exact-labels).',
      ),
      ...report(
        apart,
        'similar-labels',
        'kept apart',
        'If they are one label, set Merge spellings (--merge-labels).',
      ),
    ],
  };
}

/** Typists also leave a full stop after a word, or a keyboard set to full-width letters. */
function spellingKey(text: string): string {
  return labelKey(
    text.replace(/[\uFF01-\uFF5E]+/g, (wide) => wide.normalize('NFKC')).replace(/(?<=\p{L})\.$/u, ''),
  );
}

export function groupsOf(codes: readonly number[], keyOf: (code: number) => unknown): number[][] {
  const groups = new Map<unknown, number[]>();
  for (const code of codes) {
    const key = keyOf(code);
    if (!groups.get(key)?.push(code)) groups.set(key, [code]);
  }
  return [...groups.values()];
}

/**
 * The groups whose spellings differ only as people type. Case means nothing in a word, but it can in a short code
 * (AA and Aa, mW and MW, hid and hId). So a code needs a sign of careless typing, and the rest of the data has a veto.
 */
function typedAlike(
  groups: number[][],
  texts: string[],
  counts: number[],
  context: LabelContext,
): number[][] {
  const isWord = (group: number[]): boolean => {
    const spellings = [...new Set(group.map((code) => texts[code]))];
    const letters = spellings[0].replace(/\P{L}/gu, '').length;
    const unusual = spellings.filter((text) => !AS_TYPED.test(text)).length;
    return (
      letters === 0 ||
      /^(?:no|ok)$/i.test(spellings[0]) ||
      (unusual === 0 ? letters >= 3 : unusual === 1 && letters >= 5)
    );
  };
  const isSlip = ([usual, ...others]: number[]): boolean =>
    others.every((code) => texts[code] === texts[usual] || counts[code] <= RARE * counts[usual]);
  const isOneCase = (code: number): boolean => !/\p{Lu}/u.test(texts[code]) || !/\p{Ll}/u.test(texts[code]);
  const [words, codes] = [groups.filter(isWord), groups.filter((group) => !isWord(group))];
  const isHabit = words.length > 0 || (codes.length > 1 && codes.flat().every(isOneCase));
  // Several words that vary show a habit, even if it goes with one source of the rows.
  const wordDiffers = words.length === 1 && context.differ(words)[0];
  const suspects = codes.filter((group) => (isHabit && !wordDiffers) || isSlip(group));
  const caseMatters = context.differ(suspects).filter(Boolean).length > suspects.length / 10;
  return [...(wordDiffers ? [] : words), ...(caseMatters ? [] : suspects)];
}

/** The texts that mean missing, and what to say of those that could go either way. */
function settleMarks(
  texts: readonly string[],
  context: LabelContext,
): { marks: Set<string>; warnings: Warning[] } {
  const { name, isTarget, options, marksNearby } = context;
  const [isGiven, isDenied] = [anyOf(options.missing), anyOf(options.notMissing)];
  const marks = new Set<string>();
  const warnings: Warning[] = [];
  const hasBlanks = texts.includes('');
  const labels = texts.filter((text) => !certaintyOf(text));
  const areRegions = labels.length > 0 && labels.every((label) => REGION_CODE.test(label));
  for (const text of new Set(
    texts.filter((one) => one !== '' && !isDenied(one) && (certaintyOf(one) || isGiven(one))),
  )) {
    const certainty = isGiven(text) ? 'certain' : certaintyOf(text);
    // A column that leaves its gaps blank has no need of None or NA for them.
    const isMissing =
      certainty === 'possible'
        ? !hasBlanks && !isTarget && marksNearby.has(text)
        : text !== 'NA' || certainty === 'certain' || (!areRegions && (!hasBlanks || marksNearby.has(text)));
    if (isMissing) marks.add(text);
    if (
      certainty === 'certain' ||
      (certainty === 'possible' && !isMissing && (!hasBlanks || text === 'none'))
    )
      continue;
    const verdict = isMissing
      ? 'missing. If it is a category, add it to Not marks for missing (--not-missing).'
      : 'a category. If it means missing, add it to Marks for missing (--missing).';
    warnings.push({
      code: 'missing-mark',
      message: `${quote(text)} in ${quote(name)} was read as ${verdict}`,
      column: name,
    });
  }
  return { marks, warnings };
}
