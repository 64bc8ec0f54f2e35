import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Inspector } from '../../../src/explain/inspector';
import { parseModel } from '../../../src/model/file/read';
import { serializeModel } from '../../../src/model/file/write';
import { train } from '../../../src/tasks/train';
import { nodesOf } from './tables';

export function dataText(name) {
  return readFileSync(join(import.meta.dirname, '../../data', name), 'utf8');
}

export function dataFile(name) {
  return { name, path: join(import.meta.dirname, '../../data', name) };
}

/** Trains, then saves and loads the model, so that every check holds for the file too. */
export async function trainAndReopen(source, options) {
  const trained = await train(source, options, { dataPath: source.name, threads: 1 });
  const model = parseModel(serializeModel(trained.model));
  const nameOf = (node) => model.columns[node.split.column].name;
  const inspector = new Inspector(trained.table, model.training);
  const rivalsAt = (path) =>
    new Map(inspector.report(model, path).rivals.map((rival) => [model.columns[rival.column].name, rival]));
  return {
    model,
    table: trained.table,
    tree: model.trees[0],
    root: nodesOf(model)[0],
    inspector,
    nameOf,
    rivalsAt,
  };
}
