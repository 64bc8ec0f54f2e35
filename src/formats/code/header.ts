import { ALGORITHM_NAMES } from '../../base/wording';
import type { Model } from '../../model/model';
import { countOf } from '../../present/numbers';
import type { Input } from './inputs';

const NOTATIONS = {
  short: 'a number, such as 1200 or 1.2k',
  clock: 'a time as h:mm or h:mm:ss, read as seconds',
  clock12: 'a time such as 9:30 pm, read as seconds',
  minutes: 'a time as m:ss or h:mm:ss, read as seconds',
  duration: 'a duration, read as seconds',
};
const DATE_ORDERS = { dmy: ', day first', mdy: ', month first', ymd: ', year first' };

/** The lines of the comment at the top. */
export function headerOf(model: Model, inputs: Input[], usage: string[], spreads: boolean): string[] {
  const { trees, training, origin } = model;
  const maker = training ? ALGORITHM_NAMES[training.settings.algorithm] : origin?.library;
  const size = model.combine ? countOf(trees.length, 'tree') : countOf(trees[0].leaves[0], 'leaf', 'leaves');
  const facts = [maker, size].filter(Boolean).join(', ');
  const spreading = [
    'A row with a missing value or an unseen category goes down every branch, in proportion to',
    "the branches' training rows, and the answers of the leaves that it reaches are blended.",
  ];
  // Python reads an encoding from a comment on the first two lines, so the user's text comes after them.
  return [
    `${model.combine ? 'An ensemble' : 'A decision tree'} (${facts.replace(/[:=]/g, '')}) exported by Decision Tree Debugger.`,
    '',
    `Predicts ${JSON.stringify(model.columns[model.target].name)} from ${countOf(inputs.length, 'column')}.`,
    ...inputs.map(
      (input) =>
        `  ${JSON.stringify(input.name)}: ${describe(input)}${input.namesake ? `; name the header's second such column ${JSON.stringify(input.namesake)}` : ''}`,
    ),
    '',
    ...usage,
    ...(spreads ? spreading : ['A missing value or an unseen category goes where the tree sends it.']),
  ];
}

function describe(input: Input): string {
  switch (input.kind) {
    case 'amounts': {
      const unit = input.units.length === 1 || input.units[0]?.length > 2 ? ` in ${input.units[0]}` : '';
      return (input.notation ? NOTATIONS[input.notation] : 'a number') + unit;
    }
    case 'dates':
      return `a date${input.dateOrder ? DATE_ORDERS[input.dateOrder] : ''}; UTC unless it has a zone`;
    case 'lookUp':
      return (
        (input.other === null ? 'an ordered label, read as a number' : 'a category') +
        (input.lostInPandas === undefined ? '' : `; ${pandasAdvice(input.lostInPandas)}`)
      );
  }
}

export function pandasAdvice(label: string): string {
  return `pandas reads the label ${label} as missing, so use keep_default_na=False, and empty text for missing`;
}
