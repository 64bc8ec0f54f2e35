import { answerAt, CLASS_TIE } from '../../../model/answer';
import { classesOf, type Combine, type Model } from '../../../model/model';
import { segmentName } from '../../../model/segmentNames';
import { SQL_DIALECTS, type CodeExtra, type SqlDialect } from '../../exportFormats';
import type { Emitter } from '../emitter';
import { headerOf } from '../header';
import { inputsOf } from '../inputs';
import {
  answerLiteral,
  choiceOf,
  emittersFor,
  leafValues,
  leavesOf,
  overruledLeaves,
  type ClassChoice,
} from '../totals';
import { WeightedSums } from './blend';
import { SQL_SYNTAX } from './dialects';
import { MOST_CHARACTERS, MOST_HEIGHT, MOST_NESTED_CASES, MOST_NESTED_CASES_IN_SUM, refuse } from './limits';
import { readingLayers } from './reading';
import type { Layer, SqlSyntax } from './sqlSyntax';
import { unusedPrefix } from './steps';

/** A sum is written in brackets of this many trees, so that its syntax tree stays low. */
const TREES_PER_BRACKET = 50;
const TOTALS = 'totals';

/** One value for each row: its prediction, its segment, or the probability of the class with this index. */
type Wanted = 'prediction' | 'segment' | number;

/** A body, and the layers that it needs once the cells are read. */
type Query = [body: string[], ...layers: Layer[]];

export function toSql(model: Model, dialect: SqlDialect, extras: readonly CodeExtra[] = []): string {
  const syntax = SQL_SYNTAX[dialect];
  const emitters = emittersFor(model, syntax, extras);
  if (
    emitters.some(
      ({ nesting }) => nesting[0] > (model.combine ? MOST_NESTED_CASES_IN_SUM : MOST_NESTED_CASES),
    )
  )
    refuse('its CASEs would nest deeper than databases allow');
  const inputs = inputsOf(model);
  const reading = readingLayers(syntax, inputs);
  const classes = classesOf(model);
  const wanted = [
    'prediction' as const,
    ...extras.flatMap<Wanted>((extra) => (extra === 'segment' ? extra : [...classes.keys()])),
  ];
  let characters = 0;
  const expressions = wanted.map((one) => {
    const [body, ...more] = model.combine
      ? ensembleQuery(emitters, model.combine, one)
      : [treeBody(emitters[0], one)];
    const layers = [...reading, ...more];
    const text = (layers.length > 0 ? syntax.select(body, layers) : body).join('\n');
    if ((characters += text.length) > MOST_CHARACTERS && (model.combine || extras.length > 0))
      refuse('it would pass 20 MB');
    const name = typeof one === 'number' ? syntax.column(`probability of ${classes[one]}`) : one;
    return extras.length > 0 ? `${text}\nAS ${name}` : text;
  });
  const usage = [
    extras.length > 0
      ? `Columns for ${SQL_DIALECTS[dialect]}: SELECT these FROM your_table.`
      : `One expression for ${SQL_DIALECTS[dialect]}: SELECT (this) AS prediction FROM your_table.`,
    'The columns may be typed, or text as the CSV has it. A cell that cannot be read as training read it is an error.',
    ...syntax.usage,
    ...inputs
      .filter(({ mayHoldName }) => syntax.mistakesNames && mayHoldName)
      .map(
        ({ name }) =>
          `SQLite would take an absent column ${JSON.stringify(name)} for that value. The dialect sqlite would stop.`,
      ),
  ];
  const header = headerOf(model, inputs, usage, emitters[0].spreads).map(syntax.comment);
  return `${header.join('\n')}\n${expressions.join(',\n\n')}\n`;
}

function treeBody(emitter: Emitter<SqlSyntax>, wanted: Wanted): string[] {
  const { model, tree, syntax } = emitter;
  const valueAt = (leaf: number): string => {
    if (wanted === 'prediction') return answerLiteral(model, syntax, leaf);
    if (wanted === 'segment') return syntax.string(segmentName(tree, leaf));
    return syntax.double(answerAt(tree, leaf).probabilities[wanted]);
  };
  if (!emitter.spreads) return emitter.cascade(1, valueAt);
  const whole = emitter.cascade(1, valueAt, 'NULL');
  const note = syntax.comment('Only a row that is spread gets this far.');
  return ['COALESCE('].concat(whole, `, ${note}`, blend(emitter, wanted, valueAt), ')');
}

function blend(emitter: Emitter<SqlSyntax>, wanted: Wanted, valueAt: (leaf: number) => string): string[] {
  const { model, tree, syntax } = emitter;
  const sums = new WeightedSums(emitter);
  const values = tree.indices().map((node) => leafValues(tree, node));
  const totalAt = (place: number): string => sums.total((leaf) => values[leaf][place]);
  if (typeof wanted === 'number') return [totalAt(wanted)];
  if (wanted === 'prediction' && model.task === 'regression') return [totalAt(0)];

  const totals = wanted === 'prediction' ? values[0].map((_, place) => totalAt(place)) : [];
  const { total, layerOf } = totalsOf(emitter);
  let body = wanted === 'prediction' ? decided(choiceOf(model, syntax, total), 'classes') : [];
  const overruled = new Set(overruledLeaves(tree));
  if (wanted === 'segment' || overruled.size > 0) {
    // The leaf that gets most of the row names its segment, and may overrule its class.
    const claims = leavesOf(tree).map((leaf, at) => ({
      claim: total(totals.length + at),
      label: wanted === 'segment' || overruled.has(leaf) ? valueAt(leaf) : 'NULL',
    }));
    const byLeaf = decided({ claims }, 'leaves');
    body = wanted === 'segment' ? byLeaf : ['COALESCE(', ...byLeaf, ',', ...body, ')'];
    totals.push(...leavesOf(tree).map((one) => sums.total((leaf) => Number(leaf === one))));
  }
  return syntax.select(body, [layerOf(totals.map((text) => [text]))]);
}

/** The first claim that no later one beats is the largest, and the first of those that tie. */
function decided({ cutoff, claims }: ClassChoice, kind: string): string[] {
  if (claims.length > MOST_HEIGHT) refuse(`it would compare more than ${MOST_HEIGHT} ${kind}`);
  const arms = claims.map(({ claim, label }, index) => {
    const unbeaten = claims.slice(index + 1).map((later) => `${claim} + ${CLASS_TIE} >= ${later.claim}`);
    return `  WHEN ${unbeaten.join(' AND ') || '1 = 1'} THEN ${label}`;
  });
  return ['CASE', ...(cutoff ? [`  WHEN ${cutoff.test} THEN ${cutoff.label}`] : []), ...arms, 'END'];
}

/** Names sums that a body needs more than once. */
function totalsOf({ model, syntax }: Emitter<SqlSyntax>): {
  total: (place: number) => string;
  layerOf: (sums: string[][]) => Layer;
} {
  const prefix = unusedPrefix(model.columns.map(({ name }) => name));
  const nameOf = (place: number): string => `${prefix}total_${place}`;
  return {
    total: (place) => syntax.refer(TOTALS, nameOf(place)),
    layerOf: (sums) => ({
      name: TOTALS,
      bindings: sums.map((lines, place) => ({ name: nameOf(place), type: 'number', lines })),
    }),
  };
}

function ensembleQuery(emitters: Emitter<SqlSyntax>[], combine: Combine, wanted: Wanted): Query {
  const [{ model, syntax }] = emitters;
  const { base, link } = combine;
  const { total, layerOf } = totalsOf(emitters[0]);
  if (typeof wanted === 'number' && link === 'identity')
    return [[total(0)], layerOf([outputSum(emitters, combine, wanted)])];
  let characters = 0;
  const layer = layerOf(
    base.map((_, output) => {
      const lines = outputSum(emitters, combine, output);
      for (const line of lines) characters += line.length;
      return characters > MOST_CHARACTERS ? refuse('it would pass 20 MB') : lines;
    }),
  );
  if (model.task === 'regression') {
    const linked = {
      identity: total(0),
      exp: `exp(${total(0)})`,
      logistic: `1e0 / (1e0 + exp(-${total(0)}))`,
      softmax: '1e0',
    };
    return [[linked[link]], layer];
  }
  // The logistic link is the softmax of 0 and its one output. Either keeps the outputs' order.
  const margin = link === 'logistic' ? (place: number): string => (place === 0 ? '0e0' : total(0)) : total;
  const probability = (label: number): string => {
    const power = (place: number): string =>
      place === label ? '1e0' : `exp(${margin(place)} - ${margin(label)})`;
    return `1e0 / (${[...classesOf(model).keys()].map(power).join(' + ')})`;
  };
  if (typeof wanted === 'number') return [[probability(wanted)], layer];
  const { costs, cutoff } = emitters[0].tree.decision;
  const needsRates = link !== 'identity' && (costs ?? cutoff) !== undefined;
  return [decided(choiceOf(model, syntax, needsRates ? probability : margin), 'classes'), layer];
}

/** One of the model's outputs before its link. */
function outputSum(emitters: Emitter<SqlSyntax>[], { by, base, outputs }: Combine, output: number): string[] {
  const [{ syntax }] = emitters;
  const adding = emitters.filter((_, tree) => !outputs || outputs[tree] === output);
  const terms = adding.flatMap((emitter, at) => {
    const valueAt = (leaf: number): string =>
      syntax.double(leafValues(emitter.tree, leaf)[outputs ? 0 : output]);
    const joint = at === 0 ? [] : [at % TREES_PER_BRACKET === 0 ? ') + (' : '+'];
    return [...joint, ...emitter.cascade(0, valueAt)];
  });
  const divisor = by === 'mean' ? ` / ${syntax.double(emitters.length)}` : '';
  return [`${syntax.double(base[output])} + ((`].concat(terms.length > 0 ? terms : '0e0', `))${divisor}`);
}
