import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fitModel } from '../../src/assess/fitModel';
import { evaluate } from '../../src/assess/score/evaluate';
import { answerAt } from '../../src/model/answer';
import { nodesOf } from '../unit/engine/tables';

/** Columns are named `a` and their index, and levels `v` and theirs, so that nothing needs quoting. */
function arffOf(table) {
  const indices = [...table.columns.keys()]
    .filter((index) => table.columns[index].schema.used)
    .concat(table.target);
  const header = indices.map((index) => {
    const { levels } = table.columns[index].schema;
    return `@attribute a${index} ${levels ? `{${levels.map((_, level) => `v${level}`)}}` : 'numeric'}`;
  });
  const cell = ({ schema, values }, row) =>
    Number.isNaN(values[row]) ? '?' : `${schema.levels ? 'v' : ''}${values[row]}`;
  const rows = Array.from({ length: table.rowCount }, (_, row) =>
    indices.map((index) => cell(table.columns[index], row)).join(),
  );
  return ['@relation table', ...header, '@data', ...rows].join('\n');
}

/** The lines of J48's default tree, and how many training rows it gets right. */
export function runJ48(table) {
  const folder = mkdtempSync(join(tmpdir(), 'dtree-j48-'));
  try {
    writeFileSync(join(folder, 'table.arff'), arffOf(table));
    const command = [
      '-cp',
      process.env.DTREE_WEKA ?? '/usr/share/java/weka.jar',
      'weka.classifiers.trees.J48',
    ];
    const output = execFileSync('java', [...command, '-t', join(folder, 'table.arff'), '-no-cv'], {
      encoding: 'utf8',
      stdio: 'pipe',
    });
    return {
      lines: /-{10,}\n([^]*?)\nNumber of Leaves/.exec(output)[1].trim().split('\n'),
      right: Number(/Correctly Classified Instances\s+(\d+)/.exec(output)[1]),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function linesOf(model) {
  const tree = model.trees[0];
  const lines = nodesOf(model).map((node, index) => {
    const { value } = answerAt(tree, index);
    const errors = node.samples - node.counts[value];
    const leaf = node.split ? '' : `: v${value} (${node.samples}${errors > 1e-6 ? `/${errors}` : ''})`;
    if (index === 0) return leaf;
    const { column, threshold, groups } = nodesOf(model)[tree.parent[index]].split;
    const branch = tree.branch[index];
    const test = groups ? `= v${groups[branch]}` : `${branch === 0 ? '<=' : '>'} ${threshold}`;
    return `${'|   '.repeat(tree.depth[index] - 1)}a${column} ${test}${leaf}`;
  });
  return lines.filter(Boolean);
}

/** J48 prints cuts to six places and counts to two. */
function sameLine(ours, theirs = '') {
  const [a, b] = [ours, theirs].map((line) => line.split(/(?<=[ (/])(-?[\d.]+(?:[eE]-?\d+)?)/));
  const close = (index) => Math.abs(a[index] - b[index]) <= (a[index - 1].endsWith(' ') ? 1e-6 : 0.00501);
  return a.length === b.length && a.every((part, index) => (index % 2 ? close(index) : part === b[index]));
}

export async function compareWithJ48(table, answer) {
  const model = await fitModel(table, { algorithm: 'c45', score: 'none' }, { dataPath: '' });
  const lines = linesOf(model);
  const right = Math.round(evaluate(model, table, '').score.value * table.rowCount);
  const first = lines.findIndex((line, index) => !sameLine(line, answer.lines[index]));
  const differences = [];
  if (first >= 0) differences.push(`line ${first + 1}: "${lines[first]}" against "${answer.lines[first]}"`);
  if (lines.length !== answer.lines.length)
    differences.push(`${lines.length} lines against ${answer.lines.length}`);
  if (right !== answer.right) differences.push(`${right} rows right against ${answer.right}`);
  return { nodes: nodesOf(model).length, differences };
}
