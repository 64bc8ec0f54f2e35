import { rediagnosed } from '../assess/diagnostics/diagnose';
import { Rescorer } from '../assess/edited/rescore';
import { scoreOnHoldout } from '../assess/holdout';
import { segmentClass } from '../assess/rates/segments';
import type { Outcomes } from '../assess/score/outcomes';
import { foldsForScoring, outcomesFor, scoreOfPlan } from '../assess/validation/refitting';
import { inFile, planRows, type RowPlan } from '../assess/validation/rowPlan';
import { keepRows } from '../base/arrays';
import { InputError } from '../base/errors';
import type { Warning } from '../base/warning';
import { quote } from '../base/wording';
import { fitTree, splitForValidation } from '../learn/fit/fitTree';
import { startRun } from '../learn/fit/run';
import { MOST_LOOKAHEAD_LEAVES } from '../learn/fit/settings';
import type { Bud, Builder } from '../learn/grow/builder';
import { growthOf } from '../learn/grow/growth';
import { rowsOf } from '../learn/grow/slice';
import { singleThread } from '../learn/parallel/pool';
import { overruledTo } from '../model/answer';
import { splitColumns, trainingOf, withLevels, type Levels, type Model } from '../model/model';
import { sameSplit } from '../model/node';
import type { Training } from '../model/training';
import { Tree, type NodePath } from '../model/tree';
import type { TrainingTable } from '../table/table';
import { greedyOutcome } from './greedyOutcome';
import { InterruptibleBuilder, type Checkpoint } from './interruptible';
import { ladderOf, ladderTree, roomToGrow } from './ladder';
import { disorderedColumns } from './monotoneOrder';
import { pictureOf } from './picture';
import { bandPlace, nodeAtPath, overruled, withDecision } from './policy';
import { reportOn } from './report';
import { Reshaper } from './reshaper';
import { RowFinder } from './rowFinder';
import type { ColumnPicture, NodeReport, Shoots, TreeEdit } from './types';

/**
 * Answers questions about a tree from its training table. It serves every edit of the model that it was made
 * with, so each method takes the model as it is now.
 */
export class Inspector {
  private readonly plan: RowPlan;
  private readonly rows: RowFinder;
  private readonly rescorer: Rescorer;
  private tools: { builder: Builder; reshaper: Reshaper } | undefined;
  /** A node's report is followed by its pictures, which need the same rows. */
  private lastBud: { tree: Tree; node: number; bud: Bud } | undefined;
  private lastShoots: { tree: Tree; shoots: Shoots } | undefined;
  private refitted: Promise<{ tree: Tree; test: Int32Array }[]> | undefined;

  constructor(
    private readonly table: TrainingTable,
    private readonly trained: Training,
    private readonly checkpoint: Checkpoint = () => undefined,
  ) {
    this.plan = planRows(table, trained.options, trained.settings);
    this.rescorer = new Rescorer(this.plan);
    const { data, training, splitter } = this.plan;
    this.rows = new RowFinder(data, splitForValidation(splitter, training, trained.settings).train);
  }

  report(model: Model, path: NodePath): NodeReport {
    const bud = this.budAt(model, path);
    const found =
      bud.slice.count === 0 ? { rivals: [] } : reportOn(this.toolbox().builder, bud, this.checkpoint);
    const [tree, node] = this.locate(model, path);
    const looksAhead =
      this.trained.settings.algorithm === 'lookahead' && tree.leaves[node] <= MOST_LOOKAHEAD_LEAVES;
    const greedy =
      looksAhead && !tree.isLeaf(node) && !sameSplit(tree.split(node), found.rivals.at(0)?.split)
        ? greedyOutcome(this.toolbox().builder.rules, bud, tree.subtree(node), this.checkpoint)
        : undefined;
    return { ...found, greedy, levels: this.levelsLacking(model) };
  }

  picture(model: Model, path: NodePath, column: number): ColumnPicture {
    return pictureOf(this.toolbox().builder, this.budAt(model, path), this.featureOf(model, column));
  }

  /** The table's rows that grew a node, and the part of each that reaches it. */
  rowsAt(model: Model, path: NodePath): { rows: Int32Array; shares: Float64Array } {
    const slice = this.rows.at(...this.locate(model, path));
    return inFile(this.plan, rowsOf(slice), slice.shares);
  }

  /** What the size ladder adds to the tree, if it can grow. */
  shoots(model: Model): Shoots | undefined {
    const tree = model.trees[0];
    const room = roomToGrow(tree);
    if (room === 0) return undefined;
    if (this.lastShoots?.tree !== tree) {
      const slice = this.rows.sort(this.rows.at(tree, 0));
      const { nodes, splits } = this.toolbox().reshaper.shoots(tree, slice, room);
      const grown = {
        ...withLevels(model, this.levelsLacking(model)),
        trees: [new Tree(nodes).deciding(tree.arrays.decision)],
      };
      this.lastShoots = { tree, shoots: { model: grown, order: splits } };
    }
    return this.lastShoots.shoots;
  }

  /** The model after an edit, with its score and warnings brought up to date. */
  edit(model: Model, edit: TreeEdit): Model {
    if (edit.kind === 'resize' && edit.splits === model.trees[0].splits) return model;
    const edited = { ...withLevels(model, this.levelsLacking(model)), trees: [this.editTree(model, edit)] };
    const [before, after] = [model, edited].map(({ trees }) =>
      disorderedColumns(trees[0], this.plan.data.monotone),
    );
    const broken = after.find((column) => !before.includes(column));
    if (broken !== undefined) {
      const name = quote(model.columns[broken].name);
      throw new InputError(
        'usage',
        `That would put the segments out of order along ${name}, which is monotone.`,
      );
    }
    const holds = ({ code, column }: Warning): boolean =>
      code !== 'not-monotone' || after.some((index) => model.columns[index].name === column);
    return this.rescorer.rescore(model, { ...edited, warnings: edited.warnings.filter(holds) });
  }

  /** The table's rows that the model's score counts in a cell of its confusion matrix. */
  async scoredRows(model: Model, actual: number, predicted: number): Promise<Int32Array> {
    const outcomes = await this.outcomes(model);
    const rows = Int32Array.from(outcomes.rows).sort();
    const inCell = (at: number): boolean =>
      outcomes.actual[rows[at]] === actual && outcomes.predicted[rows[at]] === predicted;
    return inFile(this.plan, keepRows(rows, inCell)).rows;
  }

  /** The model with another cut-off. Growing does not depend on it, so the folds' trees are tested again as they are. */
  async withCutoff(model: Model, cutoff: number | undefined): Promise<Model> {
    const [tree] = model.trees;
    const focus = segmentClass(model);
    if (focus === undefined) throw new InputError('usage', 'A cut-off needs classes.');
    const edited = withDecision(model, { ...tree.decision, focus, cutoff });
    const training = trainingOf(edited);
    const isAsTrained =
      training.sizing.by !== 'hand' && !tree.indices().some((node) => overruledTo(tree, node) !== undefined);
    if (!isAsTrained) return this.rescorer.rescore(model, edited);
    const { plan } = this;
    if (plan.test) return rediagnosed(plan, scoreOnHoldout({ ...edited, training }, plan, plan.test));
    const score = training.score && scoreOfPlan(plan, await this.outcomes(edited));
    return rediagnosed(plan, { ...edited, training: { ...training, score } });
  }

  private async outcomes({ trees: [tree] }: Model): Promise<Outcomes> {
    const { test } = this.plan;
    const outcomes = outcomesFor(this.plan);
    for (const fold of test ? [{ tree, test }] : await (this.refitted ??= this.refit()))
      outcomes.add(fold.tree.deciding(tree.decision), fold.test);
    return outcomes;
  }

  private async refit(): Promise<{ tree: Tree; test: Int32Array }[]> {
    const { data, settings, splitter, training } = this.plan;
    const run = await startRun({ data, settings, splitter, pool: singleThread }, training);
    const folds = [];
    for (const { train, test } of foldsForScoring(this.plan))
      folds.push({ tree: (await fitTree(run, train)).tree, test });
    return folds;
  }

  private levelsLacking(model: Model): Levels {
    const asked = new Set(splitColumns(model));
    const unasked = this.plan.data.features.filter(
      ({ column, levelCount }) => levelCount > 0 && !asked.has(column),
    );
    return Object.fromEntries(
      unasked.map(({ column }) => [column, this.table.columns[column].schema.levels]),
    );
  }

  private editTree(model: Model, edit: TreeEdit): Tree {
    if (edit.kind === 'resize') return this.resize(model, edit.splits);
    const [tree, node] = this.locate(model, edit.path);
    if (edit.kind === 'overrule') return overruled(tree, node, edit.decides);
    const place = edit.kind === 'band' ? bandPlace(tree, node, edit.threshold) : node;
    return tree.replace(place, this.subtreeAfter(edit, model, tree, place).noted([0], { edited: true }));
  }

  private resize(model: Model, splits: number): Tree {
    const tree = model.trees[0];
    const ladder = ladderOf(tree, splits > tree.splits ? this.shoots(model) : undefined);
    return markChanges(tree, ladderTree(ladder, splits));
  }

  private subtreeAfter(
    edit: Exclude<TreeEdit, { kind: 'resize' | 'overrule' }>,
    model: Model,
    tree: Tree,
    node: number,
  ): Tree {
    if (edit.kind === 'prune') return Reshaper.prune(tree.node(node));
    const { reshaper } = this.toolbox();
    if (edit.kind === 'grow') return reshaper.grow(tree, node, edit.fully);
    if (edit.kind === 'move') return reshaper.move(tree, node, edit.level, edit.branch);
    if (edit.kind === 'band') {
      const feature = this.featureOf(model, tree.column[tree.parent[node]]);
      return reshaper.band(model, tree, node, feature, edit.threshold);
    }
    return reshaper.split(model, tree, node, this.featureOf(model, edit.column), edit.threshold);
  }

  private budAt(model: Model, path: NodePath): Bud {
    const [tree, node] = this.locate(model, path);
    if (this.lastBud?.tree !== tree || this.lastBud.node !== node) {
      const slice = node === 0 ? this.rows.sortedRoot() : this.rows.sort(this.rows.at(tree, node));
      this.lastBud = { tree, node, bud: this.toolbox().builder.bud(slice, path.length) };
    }
    return this.lastBud.bud;
  }

  /** Made on first use, since it sorts the table. */
  private toolbox(): { builder: Builder; reshaper: Reshaper } {
    if (!this.tools) {
      const growth = growthOf(this.plan.data, this.trained.settings, this.rows.sortedRoot());
      this.tools = {
        builder: new InterruptibleBuilder(growth, this.checkpoint),
        reshaper: new Reshaper(growth, this.rows, this.checkpoint),
      };
    }
    return this.tools;
  }

  private locate(model: Model, path: NodePath): [Tree, number] {
    return [model.trees[0], nodeAtPath(model.trees[0], path)];
  }

  private featureOf(model: Model, column: number): number {
    const feature = this.plan.data.features.findIndex((each) => each.column === column);
    if (feature < 0)
      throw new InputError('usage', `The tree does not use the column "${model.columns[column]?.name}".`);
    return feature;
  }
}

/** Marks each node that is a leaf in one tree and a question in the other. */
function markChanges(before: Tree, after: Tree): Tree {
  const marked: number[] = [];
  for (let old = 0, now = 0; now < after.size;) {
    const changed = before.isLeaf(old) !== after.isLeaf(now);
    if (changed || before.arrays.notes[old]?.edited) marked.push(now);
    old = changed ? before.end[old] : old + 1;
    now = changed ? after.end[now] : now + 1;
  }
  return after.noted(marked, { edited: true });
}
