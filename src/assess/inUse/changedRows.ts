import { keepRows } from '../../base/arrays';
import { quantileFor } from '../../base/intervals';
import { answersFor } from '../../model/ensemble';
import { classesOf, type Model } from '../../model/model';
import { mainLeaf, Predictor } from '../../model/predictor';
import { LevelMatcher } from '../../table/cells/levelMatcher';
import type { Table } from '../../table/table';
import { Outcomes } from '../score/outcomes';
import type { NewRows } from './columnDrift';
import { isSameAmount } from './diff';

/** A model, and one file as it was read for that model. */
export interface Reader {
  model: Model;
  table: Table;
}

/** Rows whose answer changes in one way. Ensembles have no leaves to tell them apart by. */
export interface ChangedGroup {
  rows: number[];
  leaves?: { before: number; after: number };
  /** A class, or the mean of the predicted numbers. */
  before: string | number;
  after: string | number;
  /** Of those with a label: how many were wrong and are right, and the reverse. For numbers, nearer and further. */
  better: number;
  worse: number;
}

export interface ScoreChange {
  metric: 'accuracy' | 'r2';
  rows: number;
  before: number;
  after: number;
  /** A 95% interval for `after` less `before`. */
  interval: [number, number];
  beyondLuck: boolean;
}

export interface FileComparison {
  rows: number;
  changedRows: number;
  /** The largest change first. */
  groups: ChangedGroup[];
  /** If the file has labels. */
  scores?: ScoreChange;
  /** A row's two answers. */
  answersOf: (row: number) => [before: string | number, after: string | number];
}

export function compareOnFile(old: Reader, now: Reader, { rows, groups, counts }: NewRows): FileComparison {
  const labelled =
    [now, old].find(({ model, table }) => table.columns[model.target].values.length > 0) ?? now;
  const { schema, values: actual } = labelled.table.columns[labelled.model.target];
  const classes = schema.levels && new LevelMatcher(schema);
  const [before, after] = [old, now].map((reader) => predictions(reader, rows, classes));
  const lossOf = (answers: Float64Array, row: number): number =>
    classes ? Number(answers[row] !== actual[row]) : (answers[row] - actual[row]) ** 2;
  const gainOf = (row: number): number =>
    Number.isFinite(actual[row]) ? lossOf(before, row) - lossOf(after, row) : 0;
  const wordOf = (answer: number): string | number => classes?.levels[answer] ?? answer;

  const changed = keepRows(rows, (at) => !isSameAmount(before[rows[at]], after[rows[at]]));
  const [oldLeaf, newLeaf] = old.model.combine || now.model.combine ? [] : [old, now].map(leafFinder);
  const ways = new Map<string, number[]>();
  for (const row of changed) {
    const turn = classes ? `${before[row]} ${after[row]}` : after[row] > before[row];
    const key = `${oldLeaf?.(row)} ${newLeaf?.(row)} ${turn}`;
    const members = ways.get(key);
    if (members) members.push(row);
    else ways.set(key, [row]);
  }
  const found = Array.from(ways.values(), (members) => {
    const [from, to] = [before, after].map((answers) =>
      classes
        ? answers[members[0]]
        : members.reduce((total, row) => total + answers[row], 0) / members.length,
    );
    const group: ChangedGroup = {
      rows: members,
      leaves: oldLeaf && newLeaf && { before: oldLeaf(members[0]), after: newLeaf(members[0]) },
      before: wordOf(from),
      after: wordOf(to),
      better: members.filter((row) => gainOf(row) > 0).length,
      worse: members.filter((row) => gainOf(row) < 0).length,
    };
    return { group, size: members.length * (classes ? 1 : Math.abs(to - from)) };
  });

  const outcomes = new Outcomes([], actual, { groups, counts });
  outcomes.rows = [...keepRows(rows, (at) => Number.isFinite(actual[rows[at]]))];
  outcomes.tests = 1;
  return {
    rows: rows.length,
    changedRows: changed.length,
    groups: found.sort((a, b) => b.size - a.size).map(({ group }) => group),
    scores:
      outcomes.rows.length > 0
        ? scoreChange(outcomes, !!classes, (row) => lossOf(after, row), gainOf)
        : undefined,
    answersOf: (row) => [wordOf(before[row]), wordOf(after[row])],
  };
}

/** By row. Classes are coded as the file's labels are, whatever their order in the model. */
function predictions({ model, table }: Reader, rows: Int32Array, classes?: LevelMatcher): Float64Array {
  const codes = classes && classesOf(model).map((label) => classes.match(label));
  const answerOf = answersFor(
    model,
    table.columns.map(({ values }) => values),
  );
  const answers = new Float64Array(table.rowCount);
  for (const row of rows) answers[row] = codes ? codes[answerOf(row).value] : answerOf(row).value;
  return answers;
}

function leafFinder({ model, table }: Reader): (row: number) => number {
  const predictor = new Predictor(model.trees[0]);
  return (row) => mainLeaf(predictor.predict((column) => table.columns[column].values[row]).arrivals);
}

/** The two are compared row by row, so only the rows on which they differ count. For classes it is McNemar's test. */
function scoreChange(
  outcomes: Outcomes,
  isClass: boolean,
  lossOf: (row: number) => number,
  gainOf: (row: number) => number,
): ScoreChange {
  const scale = (!isClass && outcomes.mean(outcomes.squaredDeviations())) || 1;
  const [after, gain] = [1 - outcomes.mean(lossOf) / scale, outcomes.mean(gainOf) / scale];
  // Taken about no gain, as the test supposes, and for classes widened by one row, for continuity.
  const { variance, draws } = outcomes.spreadOfMean((row) => gainOf(row) / scale);
  const reach =
    quantileFor(draws) * Math.sqrt(variance) + (isClass && variance > 0 ? 1 / outcomes.total() : 0);
  return {
    metric: isClass ? 'accuracy' : 'r2',
    rows: outcomes.rows.length,
    before: after - gain,
    after,
    interval: [gain - reach, gain + reach],
    beyondLuck: Math.abs(gain) > reach,
  };
}
