import { sum } from '../../base/arrays';
import { InputError } from '../../base/errors';
import { answerAt, CLASS_TIE } from '../../model/answer';
import { classesOf, type Model } from '../../model/model';
import type { Split } from '../../model/node';
import { branchShare } from '../../model/predictor';
import { SPREAD } from '../../model/route';
import { SQL_DIALECTS, type SqlDialect } from '../exportFormats';
import { Emitter } from './emitter';
import { SQL_SYNTAX, type SqlSyntax } from './sqlSyntax';

// SQLite has the tightest limits: before 3.46, 100 places on its parser's stack, and an expression 1,000 high.
const MOST_NESTED_CASES = 13;
const MOST_STACK = 60;
const MOST_HEIGHT = 300;
const MOST_BLEND_CHARACTERS = 20_000_000;

const LARGE_FOR_SPARK = 1000;
const SPARK_ADVICE =
  'For a tree this large, SET spark.sql.codegen.wholeStage=false, or the driver may run out of memory.';

function refuse(reason: string): never {
  throw new InputError(
    'model',
    `This tree cannot be one SQL expression: ${reason}. Export it as Python or TypeScript, or train a smaller tree.`,
  );
}

export function toSql(model: Model, dialect: SqlDialect): string {
  const syntax = SQL_SYNTAX[dialect];
  const emitter = new Emitter(model, syntax);
  if (emitter.nesting[0] > MOST_NESTED_CASES) refuse('its CASEs would nest deeper than databases allow');
  const label = 'text, spelled exactly as below: trim it, and match its letter case';
  const header = emitter.header(
    { number: 'a double, a decimal or an integer', date: syntax.dateTyping, category: label, text: label },
    [
      `One expression for ${SQL_DIALECTS[dialect]}: SELECT (this) AS prediction FROM your_table.`,
      'Missing values must be NULL: not NaN, empty text or a mark such as NA.',
      ...(dialect === 'spark' && model.trees[0].size > LARGE_FOR_SPARK ? [SPARK_ADVICE] : []),
    ],
  );
  const body = emitter.spreads
    ? [
        'COALESCE(',
        `${emitter.cascade(1, 'NULL').join('\n')},`,
        syntax.comment('Only a row that is spread gets this far.'),
        blend(emitter, syntax),
        ')',
      ]
    : emitter.cascade(0);
  return `${header.concat(body).join('\n')}\n`;
}

function blend(emitter: Emitter, syntax: SqlSyntax): string {
  const { model, tree } = emitter;
  const sums = new WeightedSums(emitter);
  if (model.task === 'regression') return sums.total((leaf) => answerAt(tree, leaf).value);
  const classes = classesOf(model);
  if (classes.length > MOST_HEIGHT) refuse('it blends too many classes for rows with missing values');
  const probabilities = tree.indices().map((node) => answerAt(tree, node).probabilities);
  const totals = classes.map(
    (name, index) =>
      `${syntax.comment(`Probability of ${name}`)}\n${sums.total((leaf) => probabilities[leaf][index])}`,
  );
  // The first class that no later one beats is the likeliest, and the first of those that tie.
  const arms = classes.map((name, index) => {
    const unbeaten = classes
      .slice(index + 1)
      .map((_, after) => `${syntax.total(index)} + ${CLASS_TIE} >= ${syntax.total(index + 1 + after)}`);
    return `  WHEN ${unbeaten.join(' AND ') || '1 = 1'} THEN ${syntax.string(name)}`;
  });
  return syntax.bind(totals, `CASE\n${arms.join('\n')}\nEND`);
}

/** A sum, with what it takes to parse: places on the parser's stack, and the height of its syntax tree. */
interface Sum {
  text: string;
  stack: number;
  height: number;
}

/** Writes the sum, over leaves, of a leaf's value times the share of the row that reaches it. */
class WeightedSums {
  private characters = 0;

  constructor(private readonly emitter: Emitter) {}

  total(valueOf: (leaf: number) => number): string {
    const { tree } = this.emitter;
    const sums = new Array<Sum | undefined>(tree.size);
    for (let node = tree.size - 1; node >= 0; node--) {
      const split = tree.split(node);
      if (split) sums[node] = this.sumAt(node, split, sums, valueOf);
    }
    return sums[0]?.text ?? '0e0';
  }

  /** Undefined where it is 0 for every row. */
  private sumAt(
    node: number,
    split: Split,
    sums: (Sum | undefined)[],
    valueOf: (leaf: number) => number,
  ): Sum | undefined {
    const { tree } = this.emitter;
    const children = tree.children(node);
    const terms = children.flatMap((child) => {
      const sum = sums[child];
      return sum ? [{ ...sum, text: `(${sum.text})\n* ${this.weighted(split, [[child, 1]])}` }] : [];
    });
    const leaves = children.filter((child) => tree.isLeaf(child) && valueOf(child) !== 0);
    if (leaves.length > 0) {
      const text = this.weighted(
        split,
        leaves.map((leaf) => [leaf, valueOf(leaf)]),
      );
      terms.push({ text, stack: 0, height: 0 });
    }
    if (terms.length === 0) return undefined;
    // The first term waits behind one bracket; a later one also behind the sum so far and its plus sign.
    terms.sort((a, b) => b.stack - a.stack);
    const stack = Math.max(terms[0].stack + 1, (terms.at(1)?.stack ?? 0) + 3);
    const height = terms.reduce((most, term) => Math.max(most, term.height), 0) + terms.length;
    if (stack > MOST_STACK || height > MOST_HEIGHT) {
      refuse("C4.5's blend for rows with missing values would nest deeper than databases allow");
    }
    return { text: terms.map(({ text }) => text).join('\n+ '), stack, height };
  }

  /** The value given for the child that the row goes to, 0 for any other, or their blend if it is spread. */
  private weighted(split: Split, values: [child: number, value: number][]): string {
    const { emitter } = this;
    const { tree, syntax } = emitter;
    const blended = sum(values.map(([child, value]) => branchShare(tree, child) * value));
    const arms = [...values.map(([child, value]) => [tree.branch[child], value]), [SPREAD, blended]].flatMap(
      ([branch, value]) => {
        const test = emitter.test(split, branch);
        return test ? [`WHEN ${test} THEN ${syntax.double(value)}`] : [];
      },
    );
    const text = arms.length > 0 ? `CASE ${arms.join(' ')} ELSE 0e0 END` : '0e0';
    this.characters += text.length;
    if (this.characters > MOST_BLEND_CHARACTERS)
      refuse("C4.5's blend for rows with missing values would pass 20 MB");
    return text;
  }
}
