import { sum } from '../base/arrays';
import { jsonByLines } from '../base/jsonByLines';
import { columnUses } from '../explain/overview/overview';
import { classesOf, type Model } from '../model/model';
import { listOf } from '../present/conditions';
import { ensembleWords, originWords } from '../present/libraries/outputs';
import { formatCount, formatPercent } from '../present/numbers';
import { checkOutput, loadModel } from '../tasks/localFiles';
import { emit, warn } from './streams';
import { aligned, page, summaryText, treeText } from './text';

const MOST_COLUMNS = 20;

export async function showCommand(modelPath: string, { json }: { json?: boolean }): Promise<void> {
  await checkOutput({}, [modelPath]);
  const model = await loadModel(modelPath);
  warn(model.warnings);
  await emit(json ? showJson(model) : showText(model));
}

function leavesOf({ trees }: Model): number {
  return sum(trees.map(({ leaves }) => leaves[0]));
}

function showJson(model: Model): Iterable<string> {
  const { task, trees, origin, combine, warnings } = model;
  const shares = new Map(columnUses(model).map(({ column, share }) => [column, share]));
  const columns = model.columns.map(({ name, type, used }, column) => ({
    name,
    type,
    used,
    importance: shares.get(column) ?? 0,
  }));
  return jsonByLines({
    library: origin?.library,
    estimator: origin?.estimator,
    task,
    target: model.training && columns[model.target].name,
    classes: classesOf(model),
    trees: trees.length,
    leaves: leavesOf(model),
    link: combine?.link,
    columns: columns.toSpliced(model.target, 1),
    warnings,
  });
}

function showText(model: Model): string {
  if (model.training) return treeText(model) + summaryText(model);
  const classes = model.task === 'classification' ? ` into ${listOf(classesOf(model), 'and', 12)}` : '';
  const heading = `${originWords(model)}: ${model.task}${classes} · ${ensembleWords(model.trees.length, leavesOf(model))}`;
  if (!model.combine) return treeText(model) + page([heading]);
  const uses = columnUses(model);
  const rows = uses
    .slice(0, MOST_COLUMNS)
    .map(({ column, share, splits }) => [
      model.columns[column].name,
      formatPercent(share),
      formatCount(splits),
    ]);
  const rest = uses.length > rows.length ? [`… and ${formatCount(uses.length - rows.length)} more`] : [];
  return page([heading, '', ...aligned([['Column', 'Gain', 'Splits'], ...rows]), ...rest]);
}
