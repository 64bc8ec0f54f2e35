import type { TrainOptions } from '../../base/options';
import type { Warning } from '../../base/warning';
import { countOf, quote, quoteSome } from '../../base/wording';
import { cellReader } from '../cellReader';
import { hashOfLabel } from '../cells/labels';
import { numberIn } from '../cells/numbers';
import type { ColumnSchema } from '../columnSchema';
import { hasValues, kindOfValue, type Reading } from '../reading';
import { LIMITS, type OnProgress, type TextTable } from '../textTable';
import { adaptReading } from './adapt';
import { behaveDifferently, type Witness } from './behaviour';
import { SOME_VALUES } from './clues';
import { collect, type Plan } from './collect';
import { TextCollector, type Collector, type Strays } from './collectors';
import { guessReading, type Demand, type Guess } from './guess';
import { groupsOf, settleLabels } from './labelling';

const MOST_WITNESSES = 50;

/** A column that has been read and typed, but not yet judged fit to use. */
export interface TypedColumn extends Guess {
  name: string;
  /** Coded as in a `Column`. A column with too many labels to keep is `text`, and has their hashes. */
  values: Float64Array;
  strays: number;
}

export interface ColumnDemand extends Demand {
  /** Keep its labels, however many there are. */
  keep: boolean;
  /** Whether the user has said that its spellings are merged, or are not. */
  merges?: boolean;
  /** The column of a saved tree that learned from this file, which is read as it was then. */
  trained?: ColumnSchema;
}

/** Settles each column's reading, and reads its cells by it. */
export async function typeColumns(
  table: TextTable,
  demands: readonly ColumnDemand[],
  options: TrainOptions,
  onProgress?: OnProgress,
): Promise<{ columns: TypedColumn[]; lines: Uint32Array }> {
  const plans = demands.map((demand, position): Plan<Guess> => {
    const { trained, keep } = demand;
    return {
      position,
      limit: keep ? LIMITS.categories : LIMITS.inferredCategories,
      settle: (tally, around) =>
        trained && hasValues(trained)
          ? { ...adaptReading(tally, trained, around), doubt: undefined }
          : guessReading(tally, trained ? { ...demand, type: 'category' } : demand, around),
    };
  });
  const { columns, lines } = await collect(table, plans, options, onProgress);
  const marksNearby = new Set(columns.flatMap(({ settled }) => settled.reading.missingMarks ?? []));
  // A column is judged by the target, and the target by the columns.
  const witnessesOf = (position: number): Witness[] =>
    columns
      .filter((_, other) => demands[other].isTarget !== demands[position].isTarget)
      .slice(0, MOST_WITNESSES)
      .map(({ cells, settled }) => witness(cells, settled.reading));

  const guesses = columns.map(({ cells, settled }, position): Guess => {
    if (!(cells instanceof TextCollector)) return settled;
    if (cells.overflowed) return { ...settled, reading: { type: 'text' } };
    const { trained, type, ...demand } = demands[position];
    if (trained?.levels?.length) return { reading: trained, warnings: [] };
    const differ = (groups: number[][]): boolean[] =>
      groups.length === 0 ? [] : behaveDifferently(cells, groups, witnessesOf(position));
    const isSettled = type || trained || settled.reading.type === 'date';
    if (hasValues(settled.reading) && (isSettled || !hasTwoMeanings(cells, demand.merges, differ)))
      return settled;
    const { reading, warnings } = settleLabels(cells, { ...demand, options, marksNearby, differ });
    return { reading, warnings: [...settled.warnings, ...warnings] };
  });
  const typed = columns.map(({ cells }, position): TypedColumn => {
    const [{ name, trained }, guess] = [demands[position], guesses[position]];
    // Every text of a new column is among its levels, spellings and marks.
    if (cells instanceof TextCollector && !cells.overflowed)
      cells.decode(
        cellReader(guess.reading.levels && !trained ? { ...guess.reading, exact: true } : guess.reading),
        lines,
      );
    const warnings = [...strayWarnings(name, guess, cells.strays), ...guess.warnings];
    return { ...guess, name, values: cells.values, strays: cells.strays.count, warnings };
  });
  return { columns: typed, lines };
}

/** Whether a number's two spellings, such as 250.1 and 250.10, stand for different things. */
function hasTwoMeanings(
  { texts }: TextCollector,
  merges: boolean | undefined,
  differ: (groups: number[][]) => boolean[],
): boolean {
  if (merges || texts.length > SOME_VALUES) return false;
  const fractions = [...texts.keys()].filter((code) => /^\d+\.\d+$/.test(texts[code]));
  const twins = groupsOf(fractions, (code) => numberIn(texts[code])).filter((group) => group.length > 1);
  // Many twins come from two ways to format a number.
  return merges === false ? twins.length > 0 : twins.length <= 2 && differ(twins).includes(true);
}

function witness(cells: Collector, reading: Reading): Witness {
  const { values } = cells;
  const isOrdered = hasValues(reading);
  if (!(cells instanceof TextCollector) || cells.overflowed) return { isOrdered, at: (row) => values[row] };
  const read = isOrdered ? cellReader(reading) : (text: string) => hashOfLabel(text.toLowerCase());
  return { isOrdered, at: (row) => read(cells.texts[values[row]]) ?? NaN };
}

export function strayWarnings(name: string, { reading, strayCause }: Guess, strays: Strays): Warning[] {
  const message =
    `${quote(name)} has ${countOf(strays.count, 'cell')} that cannot be read as ${kindOfValue(reading)}, ` +
    `taken as missing: ${quoteSome([...strays.examples])} on ${strays.where}.`;
  return strays.report('stray-cells', strayCause ? `${message} ${strayCause}` : message, name);
}
