import type { TrainOptions } from '../../base/options';
import { wordsOf } from '../names';
import { hasValues } from '../reading';
import { areWhole, countKnown, distinctValues } from '../statistics';
import { LIMITS, type TextTable } from '../textTable';
import { FEW_VALUES } from '../typing/clues';
import type { TypedColumn } from '../typing/typeColumns';

/** Names that targets go by, the surest first. */
const TARGET_NAMES = [
  /^(?:target|label|class|classes|outcome|y)$/,
  /^(?:is |has )?(?:survived|churn|churned|exited|attrition|fraud|spam|species|diagnosis|response|result)$/,
  /^(?:sale )?price$|(?:^| )(?:target|label)$/,
];
const CLASS_NAME =
  /(?:^| )(?:class|classes|category|categories|species|status|(?:label|type|kind|group|cluster|segment|digit|code)s?)$/;
const AMOUNT_NAME =
  /(?:^| )(?:quality|rating|score|count|cnt|number|num|amount|quantity|total|price|cost|sales|salary|income|fee|size|age|years|days|hours)(?: |$)/;

/** A plural, such as goals or bedrooms, names what is counted. */
const COUNT_NAME = /(?<!target|outcome|result|[aius])s$|(?:^| )(?:children|people)$|^n /;

/** Whole numbers with more different values than this are an amount, unless the name says otherwise. */
const FEW_CLASSES = 15;
/** Codes that are far apart come this often each, on average. */
const RECURRENCE = 5;

/** The column named like a target, or else the last that has values and, if it can be helped, is not `unfit`. */
export function likeliestTarget(
  { names, sample }: TextTable,
  excluded: ReadonlySet<number>,
  isUnfit: (position: number) => boolean = () => false,
): number {
  const words = names.map(wordsOf);
  const isNamedTarget = (position: number): boolean =>
    TARGET_NAMES.some((pattern) => pattern.test(words[position]));
  const usable = [...names.keys()].filter(
    (position) => !excluded.has(position) && (isNamedTarget(position) || sample.some((row) => row[position])),
  );
  const last =
    usable.findLast((position) => isNamedTarget(position) || !isUnfit(position)) ??
    usable.at(-1) ??
    names.length - 1;
  const isCoordinate = (position: number): boolean =>
    words[position] === 'y' && words.includes('x') && words.includes('z');
  if (isNamedTarget(last)) return last;
  const named = TARGET_NAMES.map((pattern) =>
    usable.findLast((position) => pattern.test(words[position]) && !isCoordinate(position)),
  );
  return named.find((position) => position !== undefined) ?? last;
}

/** Whether a column, as the target, holds classes or an amount. */
export function taskOf(
  { name, reading, values }: TypedColumn,
  options: TrainOptions,
): NonNullable<TrainOptions['task']> {
  if (!hasValues(reading) || reading.steps) return 'classification';
  if (reading.notation || reading.hasBounds)
    return distinctValues(values, FEW_VALUES + 1).length > FEW_VALUES ? 'regression' : 'classification';
  const { algorithm = 'cart', criterion, classWeight, prune } = options;
  if (criterion === 'variance' || !areWhole(values)) return 'regression';
  const distinct = distinctValues(values, LIMITS.classes + 1);
  const repeats = distinct.length <= LIMITS.classes && countKnown(values) >= 2 * distinct.length;
  const words = wordsOf(name);
  const needsClasses = algorithm !== 'cart' || criterion || classWeight || prune === 'pessimistic';
  if (needsClasses && distinct.length <= FEW_CLASSES) return 'classification';
  if (CLASS_NAME.test(words) && repeats) return 'classification';
  const [least, most] = [Math.min(...distinct), Math.max(...distinct)];
  if (distinct.length <= 2 && least >= -1 && most <= 9) return 'classification';
  // Codes start near 0, or are a few far apart and out of step, as 200, 404 and 500 are.
  const steps = distinct
    .toSorted((a, b) => a - b)
    .map((value, at, sorted) => value - (sorted[at - 1] ?? NaN))
    .slice(1);
  const areScattered =
    least > 0 &&
    distinct.length <= FEW_CLASSES &&
    countKnown(values) >= RECURRENCE * distinct.length &&
    (distinct.length === 2 || (most - least > 3 * distinct.length && new Set(steps).size > 1));
  const areCodes = (Math.abs(least) <= 1 && most <= FEW_CLASSES) || areScattered;
  const isAmount = AMOUNT_NAME.test(words) || COUNT_NAME.test(words);
  return areCodes && repeats && !isAmount ? 'classification' : 'regression';
}
