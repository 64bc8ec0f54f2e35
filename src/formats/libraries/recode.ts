import type { Model } from '../../model/model';
import type { Split } from '../../model/node';
import { branchOf } from '../../model/route';
import { Tree } from '../../model/tree';
import { TreeWriter } from '../../model/treeWriter';
import type { ColumnSchema } from '../../table/columnSchema';

/** A column of categories that stands in for columns of numbers, such as its dummies. */
export interface Recoding {
  column: ColumnSchema & { levels: string[] };
  /** By the model's column: its number for a level. NaN is missing, and one past the levels is unseen. */
  parts: Map<number, (level: number) => number>;
}

/** The model with each recoding's column where its first part stood. Every row gets the answer that it got. */
export function recode(model: Model, recodings: readonly Recoding[]): Model {
  if (recodings.length === 0) return model;
  const recodingOf = new Map(recodings.flatMap((each) => [...each.parts.keys()].map((part) => [part, each])));
  const columns = [...new Set(model.columns.map((column, index) => recodingOf.get(index)?.column ?? column))];
  const places = new Map(columns.map((column, place) => [column, place]));
  const placeOf = model.columns.map(
    (column, index) => places.get(recodingOf.get(index)?.column ?? column) ?? 0,
  );
  const known = new Map<string, Split>();

  function recoded(split: Split): Split {
    const column = placeOf[split.column];
    const recoding = recodingOf.get(split.column);
    const numberOf = recoding?.parts.get(split.column);
    if (!recoding || !numberOf) return { ...split, column };
    const key = JSON.stringify(split);
    if (!known.has(key)) {
      const { levels } = recoding.column;
      const branch = (level: number): number => branchOf(split, numberOf(level));
      const groups = [0, 1].map((side) => [...levels.keys()].filter((level) => branch(level) === side));
      const [otherwise, missing] = [branch(levels.length), branch(NaN)];
      known.set(key, { column, groups, otherwise, missing: missing === otherwise ? undefined : missing });
    }
    return known.get(key) as Split;
  }

  const trees = model.trees.map((tree) => {
    const writer = new TreeWriter(tree.size);
    for (let index = 0; index < tree.size; index++) {
      const node = tree.node(index);
      node.split &&= recoded(node.split);
      writer.push(node);
    }
    return new Tree(writer.finish());
  });
  return { ...model, columns, trees, target: placeOf[model.target] };
}
