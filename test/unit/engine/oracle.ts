import { nodesOf } from './tables';
// A slow, direct reading of the definitions, which shares no code with the engine.

export function total(values) {
  return values.reduce((sum, value) => sum + value, 0);
}

/** `rows` are { y, w }. */
export function impurity(criterion, rows) {
  const weight = total(rows.map(({ w }) => w));
  if (criterion === 'variance') {
    const mean = total(rows.map(({ y, w }) => y * w)) / weight;
    return total(rows.map(({ y, w }) => w * (y - mean) ** 2)) / weight;
  }
  const shares = [...new Set(rows.map(({ y }) => y))].map(
    (label) => total(rows.filter(({ y }) => y === label).map(({ w }) => w)) / weight,
  );
  if (criterion === 'gini') return 1 - total(shares.map((share) => share * share));
  if (criterion === 'error') return 1 - Math.max(...shares);
  return -total(shares.map((share) => share * Math.log2(share)));
}

export function gain(criterion, branches) {
  const weightOf = (rows) => total(rows.map(({ w }) => w));
  const all = branches.flat();
  const after = total(
    branches.filter((rows) => rows.length > 0).map((rows) => weightOf(rows) * impurity(criterion, rows)),
  );
  return impurity(criterion, all) - after / weightOf(all);
}

export function recordsOf(cells) {
  return cells.y.map((_, row) => ({
    w: 1,
    ...Object.fromEntries(Object.entries(cells).map(([name, column]) => [name, column[row]])),
  }));
}

/** Every way that CART may divide rows in two on a column. */
export function twoWayDivisions(rows, name) {
  const values = [...new Set(rows.map((row) => row[name]))];
  const divide = (goesLeft) => [
    rows.filter((row) => goesLeft(row[name])),
    rows.filter((row) => !goesLeft(row[name])),
  ];
  if (values.some((value) => typeof value === 'string')) {
    return Array.from({ length: 2 ** values.length }, (_, subset) =>
      divide((value) => (subset >> values.indexOf(value)) & 1),
    );
  }
  return values.flatMap((cut) =>
    cut === null
      ? []
      : [true, false].map((missingLeft) => divide((value) => (value === null ? missingLeft : value <= cut))),
  );
}

/** Every way that ID3 may divide rows on a column. */
export function id3Divisions(rows, name) {
  const values = [...new Set(rows.map((row) => row[name]))];
  const where = (test) => rows.filter((row) => test(row[name]));
  if (values.some((value) => typeof value === 'string'))
    return [values.map((level) => where((value) => value === level))];
  return values
    .filter((cut) => cut !== null)
    .map((cut) =>
      [
        where((value) => value !== null && value <= cut),
        where((value) => value !== null && value > cut),
        where((value) => value === null),
      ].filter((branch) => branch.length > 0),
    );
}

/** The rows of each node, found by reading the saved splits. */
export function rowsByNode(model, rows) {
  const pending = [rows];
  return nodesOf(model).map(({ split }) => {
    const here = pending.pop();
    if (!split) return here;
    const { name, levels } = model.columns[split.column];
    const branchOf = (value) => {
      if (value === null) return split.missing;
      if (split.groups) return split.groups.findIndex((group) => group.includes(levels.indexOf(value)));
      return split.threshold === undefined || value <= split.threshold ? 0 : 1;
    };
    const count = Math.max(split.groups?.length ?? 2, (split.missing ?? 0) + 1);
    const branches = Array.from({ length: count }, (_, branch) =>
      here.filter((row) => branchOf(row[name]) === branch),
    );
    if (split.otherwise === 'spread') {
      const weights = branches.map((branch) => total(branch.map(({ w }) => w)));
      const unknown = here.filter((row) => row[name] === null);
      weights.forEach((weight, branch) => {
        if (weight > 0)
          branches[branch].push(...unknown.map((row) => ({ ...row, w: (row.w * weight) / total(weights) })));
      });
    }
    pending.push(...branches.reverse());
    return here;
  });
}
