import type { Model } from '../model/model';
import { valueBranchCount, type Split } from '../model/node';
import type { Tree } from '../model/tree';
import type { ColumnSchema } from '../table/columnSchema';
import { plainCut } from './libraries/cuts';
import { boundAt, formatCount, formatCut, formatValue, type CutDetail } from './numbers';

/** What the training rows on a branch, or on a chain of branches, have in one column. */
export interface Condition {
  column: number;
  /** Values are above `low`, up to and including `high`. */
  low?: number;
  high?: number;
  levels?: readonly number[];
  /** The levels that go another way, when every other level, seen or not, comes this way. */
  except?: readonly number[];
  /** Whether rows with a value come this way. */
  values: boolean;
  /** Whether training sent missing values this way. */
  missing: boolean;
}

const LISTED_LEVELS: Record<CutDetail, number> = { short: 3, plain: 8, exact: Infinity };

function conditionOf(split: Split, branch: number): Condition {
  const { column, threshold, groups } = split;
  const values = branch < valueBranchCount(split);
  const condition = { column, values, missing: split.missing === branch };
  if (!values) return condition;
  if (threshold !== undefined) return { ...condition, [branch === 0 ? 'high' : 'low']: threshold };
  if (!groups) return condition;
  const except =
    split.otherwise === branch ? groups.filter((_, other) => other !== branch).flat() : undefined;
  return { ...condition, levels: groups[branch], except };
}

/** "a", "a or b", "a, b or c", "a, b or 12 more". */
export function listOf(items: readonly string[], conjunction: string, most = Infinity): string {
  const shown =
    items.length > most
      ? [...items.slice(0, most - 1), `${formatCount(items.length - most + 1)} more`]
      : items;
  return shown.length > 1
    ? `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`
    : shown.join('');
}

/** A condition's words: `verb` joins `text` to the column's name, and is left out on an edge. */
interface Phrase {
  before?: string;
  verb: string;
  text: string;
}

function levelPhrase(column: ColumnSchema, condition: Condition, detail: CutDetail): Phrase {
  const { levels = [], except } = condition;
  if (except?.length === 0 && levels.length > LISTED_LEVELS.short)
    return { verb: 'is ', text: 'not missing' };
  const negated =
    except !== undefined && levels.length > LISTED_LEVELS.short && except.length < levels.length;
  const shown = negated ? except : levels;
  const alone = detail === 'short' && shown.length === 1 && !negated && !condition.missing;
  const labels = shown.map((level) => column.levels?.[level] ?? '');
  // A label of several words would run into the words round it.
  const quoted = labels.some((label) => label === 'missing' || (!alone && /\s|^(?:not|or|and)$/.test(label)));
  const list = listOf(quoted ? labels.map((label) => `"${label}"`) : labels, 'or', LISTED_LEVELS[detail]);
  return { verb: 'is ', text: negated ? `not ${list}` : list || 'a category not seen here' };
}

/** A cut's text, and whether the value that it names is on the upper side: "≥ 30-39", or "< 15" for a cut at <15. */
function edgeOf(column: ColumnSchema, cut: number, isLow: boolean, detail: CutDetail): [string, boolean] {
  const next = isLow ? column.steps?.find(([, value]) => value > cut) : undefined;
  if (next) return [next[0], true];
  if (column.rounded && detail !== 'exact') return [formatCut(column, cut, detail), plainCut(cut).strict];
  const bound = column.steps ? undefined : boundAt(column, cut);
  return bound?.side === '<'
    ? [formatValue(column, bound.limit), true]
    : [formatCut(column, cut, detail), false];
}

/** "2 or less", "3 to 5", "6 or more". */
function wholePhrase(column: ColumnSchema, { low = -Infinity, high = Infinity }: Condition): Phrase {
  const [least, most] = [Math.floor(low) + 1, Math.floor(high)];
  const [from, to] = [least, most].map((end) => (Number.isFinite(end) ? formatCut(column, end) : ''));
  if (from && to) return { verb: 'is ', text: least < most ? `${from} to ${to}` : from };
  return { verb: 'is ', text: from ? `${from} or more` : `${to} or less` };
}

function rangePhrase(column: ColumnSchema, condition: Condition, detail: CutDetail): Phrase {
  const hasCut = (condition.low ?? condition.high) !== undefined;
  if (column.whole && hasCut && detail !== 'exact') return wholePhrase(column, condition);
  const [[low, hasLow], [high, lacksHigh]] = [condition.low, condition.high].map((cut, end) =>
    cut === undefined ? [] : edgeOf(column, cut, end === 0, detail),
  );
  const within = column.steps?.filter(
    ([, value]) => value > (condition.low ?? -Infinity) && value <= (condition.high ?? Infinity),
  );
  if (within?.length === 1) return { verb: 'is ', text: within[0][0] };
  if (!low && !high) return { verb: 'is ', text: 'not missing' };
  if (column.type === 'date') {
    const bounds = [low && `after ${low}`, high && `on or before ${high}`];
    return { verb: 'is ', text: bounds.filter(Boolean).join(' and ') };
  }
  if (!high) return { verb: '', text: `${hasLow ? '≥' : '>'} ${low}` };
  return {
    before: low && `${low} ${hasLow ? '≤' : '<'} `,
    verb: '',
    text: `${lacksHigh ? '<' : '≤'} ${high}`,
  };
}

function phraseOf(column: ColumnSchema, condition: Condition, detail: CutDetail): Phrase {
  if (!condition.values) return { verb: 'is ', text: 'missing' };
  const phrase = (condition.levels ? levelPhrase : rangePhrase)(column, condition, detail);
  if (!condition.missing) return phrase;
  const comma = / or |^not /.test(phrase.text) ? ',' : '';
  return { ...phrase, text: `${phrase.text}${comma} or missing` };
}

/** With the column's name: "2.45 < petal_length ≤ 4.75", "reading is missing". */
export function describeCondition(model: Model, condition: Condition, detail: CutDetail = 'plain'): string {
  const column = model.columns[condition.column];
  const { before = '', verb, text } = phraseOf(column, condition, detail);
  return `${before}${column.name} ${verb}${text}`;
}

/** For an edge: "≤ 2.45", "Sunny or Rainy", "missing". It does not shorten away `sought`, which is in lower case. */
export function branchLabel(model: Model, split: Split, branch: number, sought?: string): string {
  const column = model.columns[split.column];
  const condition = conditionOf(split, branch);
  const label = phraseOf(column, condition, 'short').text;
  if (!sought) return label;
  if (!condition.levels) {
    const plain = phraseOf(column, condition, 'plain').text;
    return plain.includes(sought) && !label.includes(sought) ? plain : label;
  }
  const closeness = (level: number): number => {
    const name = column.levels?.[level]?.toLowerCase() ?? '';
    return name === sought ? 2 : Number(name.includes(sought));
  };
  const levels = condition.levels.toSorted((a, b) => closeness(b) - closeness(a));
  return closeness(levels[0]) > 0
    ? phraseOf(column, { ...condition, levels, except: undefined }, 'short').text
    : label;
}

/** With the column's name: "petal_length ≤ 2.45 or missing". */
export function branchCondition(model: Model, split: Split, branch: number, detail?: CutDetail): string {
  return describeCondition(model, conditionOf(split, branch), detail);
}

/** The condition on the branch that leads to a node, which the root lacks. */
export function conditionInto(tree: Tree, node: number): Condition | undefined {
  const split = node > 0 ? tree.split(tree.parent[node]) : undefined;
  return split && conditionOf(split, tree.branch[node]);
}

/** What a node asks: "petal_length ≤ 2.45?", "Weather?", "reading is missing?". */
export function questionOf(model: Model, split: Split): string {
  const { name } = model.columns[split.column];
  if (split.groups) return `${name}?`;
  if (split.threshold === undefined) return `${name} is missing?`;
  return `${describeCondition(model, { ...conditionOf(split, 0), missing: false }, 'short')}?`;
}

/** Text for a place that holds one line: line breaks and other controls are written as escapes. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, (control) =>
    control === '\n' ? '\\n' : `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
