import { countWhile } from '../../base/arrays';
import { InputError } from '../../base/errors';
import { splitColumns, type Model } from '../../model/model';
import { Predictor } from '../../model/predictor';
import { oneLine } from '../../present/conditions';
import { answerLabel } from '../../present/explain';
import { formatShift, formatTotal, memberOf } from '../../present/libraries/outputs';
import { formatCount, formatNumber } from '../../present/numbers';
import { outlineOf } from '../../present/outline';
import { explainerFor, type RowAccount } from '../libraries/why';
import type { Debuggee, Exception, Picture, Variable } from './debuggee';
import { PredictionRun, type RowsToDebug } from './predictionRun';

/** The outline has a line for each, and VS Code gives an extension no document above 50 MB. */
const MOST_NODES = 500_000;
const LISTED_COLUMNS = 10;
const TREE = 'Tree';

/**
 * Walks rows through each tree in turn, and keeps the running total. With several classes, those are the trees of
 * the class that the row is given. Nodes are numbered on through all the trees.
 */
export class EnsembleRun implements Debuggee {
  readonly outline: string;
  /** By tree: the number of its root. */
  private readonly starts: number[] = [];
  private row = 0;
  /** Among the account's terms. */
  private place = 0;
  /** By row, its values since the user changed one. */
  private readonly changed = new Map<number, number[]>();
  private readonly asked: number[];
  private account: RowAccount;
  private run: PredictionRun;

  constructor(
    private readonly model: Model,
    private readonly input: RowsToDebug,
  ) {
    const size = model.trees.reduce((start, tree) => (this.starts.push(start), start + tree.size), 0);
    if (size > MOST_NODES) {
      const cause = `The debugger takes models of up to ${formatCount(MOST_NODES)} nodes, and this has ${formatCount(size)}.`;
      throw new InputError('usage', `${cause} "Why this answer?" has no such limit.`);
    }
    this.outline = model.trees
      .map((tree, index) =>
        outlineOf(memberOf(model, index), tree).replace(/^predict/, `tree ${index + 1}: predict`),
      )
      .join('\n');
    this.asked = splitColumns(model);
    this.account = this.explain();
    this.run = this.runAt(0);
  }

  private get tree(): number {
    return this.account.terms[this.place].index;
  }

  get node(): number {
    return this.starts[this.tree] + this.run.node;
  }

  private get values(): number[] {
    return this.changed.get(this.row) ?? this.input.rows[this.row].values;
  }

  private get isAtLeaf(): boolean {
    return this.model.trees[this.tree].isLeaf(this.run.node);
  }

  private get isDone(): boolean {
    return this.isAtLeaf && this.place === this.account.terms.length - 1;
  }

  /** How many trees the running total holds. */
  private get added(): number {
    return this.place + Number(this.isAtLeaf);
  }

  private get total(): string {
    const { scale, trees } = this.account.why;
    return formatTotal(scale, trees?.running[this.added] ?? NaN);
  }

  get status(): string {
    const { rows } = this.input;
    const place = rows.length > 1 ? ` (${formatCount(this.row + 1)} of ${formatCount(rows.length)})` : '';
    return `Line ${rows[this.row].line}${place}, tree ${formatCount(this.tree + 1)}`;
  }

  get remark(): string | undefined {
    if (!this.isDone) return undefined;
    const facts = this.resultVariables().map(({ name, value }) => `\n  ${name}: ${oneLine(value)}`);
    return this.account.why.title + facts.join('');
  }

  step(direction: 1 | -1): boolean {
    if (this.run.step(direction)) return true;
    if (this.place + direction in this.account.terms) this.goTo(this.place + direction, direction < 0);
    else if (this.row + direction in this.input.rows) {
      this.row += direction;
      this.account = this.explain();
      this.goTo(direction > 0 ? 0 : this.account.terms.length - 1, direction < 0);
    } else return false;
    return true;
  }

  /** Over is the next leaf, where a tree is added. Out is the row's answer, or from there the next row. */
  goal(motion: 'over' | 'out'): () => boolean {
    if (this.isDone) return () => true;
    return motion === 'over' ? () => this.isAtLeaf : () => this.isDone;
  }

  exception(): Exception | undefined {
    if (!this.isAtLeaf) return this.run.exception();
    const { actual } = this.input.rows[this.row];
    const predicted = answerLabel(this.model, this.account.answer);
    const wrong = this.isDone && typeof actual === 'string' && actual !== predicted;
    return wrong ? { name: 'wrong', text: `Predicted ${predicted}, but the row says ${actual}.` } : undefined;
  }

  lineage(): number[] {
    return this.run.lineage().map((node) => this.starts[this.tree] + node);
  }

  frameName(node: number): string {
    const own = node - this.starts[this.tree];
    return (own === 0 ? `Tree ${formatCount(this.tree + 1)}: ` : '') + this.run.frameName(own);
  }

  scopes(node: number): Map<string, () => Variable[]> {
    const own = node - this.starts[this.tree];
    const scopes = this.run.scopes(own);
    const tests = this.model.trees[this.tree].isLeaf(own) ? undefined : scopes.get('Step');
    scopes.set('Step', () => [
      ...this.totalVariables(),
      ...(tests?.() ?? []),
      ...(this.isDone ? this.resultVariables() : []),
    ]);
    return scopes.set('Most influential', () => this.influenceVariables());
  }

  /** Setting the tree's number goes to that tree. */
  setValue(name: string, text: string): string {
    if (name === this.treeVariable) return this.jump(Number(text.replaceAll(',', '')) - 1);
    const { isDone, tree } = this;
    const read = this.run.setValue(name, text);
    this.changed.set(this.row, this.run.rowValues);
    this.account = this.explain();
    // Another answer may have other trees behind it.
    if (isDone) this.goTo(this.account.terms.length - 1, true);
    else if (this.account.terms[this.place]?.index !== tree) this.goTo(0, false);
    return read;
  }

  reset(): void {
    this.changed.clear();
    this.account = this.explain();
    this.goTo(0, false);
  }

  picture(): Picture {
    const { tree, added, total } = this;
    const { why, terms } = this.account;
    const caption = `After ${formatCount(added)} of ${formatCount(terms.length)} trees: ${total}`;
    return {
      why: { ...why, step: { tree, path: this.model.trees[tree].pathOf(this.run.node), added, caption } },
    };
  }

  /** A name that no column has. */
  private get treeVariable(): string {
    return this.model.columns.some(({ name }) => name === TREE) ? `${TREE} number in the model` : TREE;
  }

  private jump(tree: number): string {
    const { terms, why } = this.account;
    const place = countWhile(terms.length, (at) => terms[at].index < tree);
    if (terms.at(place)?.index !== tree) {
      throw new InputError('usage', `That is not the number of a tree that adds to the ${why.scale.name}.`);
    }
    this.goTo(place, true);
    return String(tree + 1);
  }

  private goTo(place: number, toLeaf: boolean): void {
    this.place = place;
    this.run = this.runAt(place);
    while (toLeaf && this.run.step(1));
  }

  private explain(): RowAccount {
    const { line } = this.input.rows[this.row];
    return explainerFor(this.model).explain(this.values, this.input.columns, `Line ${line}`);
  }

  private runAt(place: number): PredictionRun {
    const { index, tree } = this.account.terms[place];
    const rows = [{ ...this.input.rows[this.row], values: this.values, actual: undefined }];
    return new PredictionRun(
      memberOf(this.model, index),
      new Predictor(tree),
      { ...this.input, rows },
      this.asked,
    );
  }

  private totalVariables(): Variable[] {
    const { terms, why } = this.account;
    const adds = formatShift(why.scale, terms[this.place].values[this.run.node]);
    return [
      { name: this.treeVariable, value: String(this.tree + 1), editable: true },
      ...(this.isAtLeaf ? [{ name: 'Adds', value: adds }] : []),
      { name: 'Running total', value: `${this.total} (${why.scale.name})` },
    ];
  }

  private resultVariables(): Variable[] {
    const { actual } = this.input.rows[this.row];
    const own = typeof actual === 'number' ? formatNumber(actual) : actual;
    return [
      { name: 'Prediction', value: this.account.why.answer },
      ...(own === undefined ? [] : [{ name: 'Actual', value: own + (this.exception() ? ' (differs)' : '') }]),
    ];
  }

  private influenceVariables(): Variable[] {
    const { scale, parts, trees } = this.account.why;
    const listed = (name: string, children: Variable[]): Variable => ({
      name,
      value: children.map((child) => child.name).join(', '),
      children,
    });
    return [
      listed(
        'Trees',
        (trees?.leading ?? []).map(({ tree, lift }) => ({
          name: String(tree + 1),
          value: formatShift(scale, lift),
        })),
      ),
      listed(
        'Columns',
        parts
          .slice(0, LISTED_COLUMNS)
          .map(({ name, amount }) => ({ name, value: formatShift(scale, amount) })),
      ),
    ];
  }
}
