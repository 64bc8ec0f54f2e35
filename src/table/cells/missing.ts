/** In lower case, by how surely each means missing among labels. Among numbers and dates, all do. */
export const USUAL_MARKS = {
  /** No one names a category like this. */
  certain: ['', ...'? \\n <na> #n/a #na #div/0! #value! #ref! #name? #num! #null!'.split(' ')],
  /** Nearly always missing, but NA is also North America and Namibia. */
  likely: 'na n/a n.a. n.a nan nat null (null)'.split(' '),
  /** Ordinary labels, unless the file shows otherwise. */
  possible: '-nan none nil missing undefined - -- --- ---- – — . .. ... ?? ???'.split(' '),
};

export type Certainty = keyof typeof USUAL_MARKS;

const CERTAINTIES = new Map(
  Object.entries(USUAL_MARKS).flatMap(([certainty, marks]) =>
    marks.map((mark) => [mark, certainty as Certainty] as const),
  ),
);
const LONGEST_MARK = Math.max(...[...CERTAINTIES.keys()].map((mark) => mark.length));
/** Written like this, they are sodium, two people and an adjective. */
const NAMES = new Set(['Na', 'Nan', 'Nat', 'Null', 'na', 'nat']);

/** Words that say there is no value. Among labels they are labels, and among numbers they are marks. */
const NO_VALUE =
  /^(?:unk(?:nown)?|pending|tb[acd]|n\.?\/?d\.?|refused|declined|withheld|suppressed|prefer not to (?:say|answer)|[-x*?]+|(?:no|not|don'?t) (?:data|answer|response|known?|available|applicable|recorded|reported|measured|stated|tested))$/i;

/** How surely a tidied cell means missing among labels, if it can. */
export function certaintyOf(text: string): Certainty | undefined {
  if (text.length > LONGEST_MARK) return undefined;
  return NAMES.has(text) ? 'possible' : CERTAINTIES.get(text.toLowerCase());
}

/** Whether a tidied cell says that it has no number or date. */
export function saysNoValue(text: string): boolean {
  return certaintyOf(text) !== undefined || NO_VALUE.test(text);
}

/** A test for the marks in a list, in any letter case. */
export function anyOf(marks: readonly string[] = []): (text: string) => boolean {
  const keys = new Set(marks.map((mark) => mark.trim().toLowerCase()));
  return (text) => keys.size > 0 && keys.has(text.toLowerCase());
}

/** The marks that are numbers, such as -999. They match however the number is spelled. */
export function numbersAmong(marks: readonly string[] = []): number[] {
  return marks.filter((mark) => /\d/.test(mark) && !Number.isNaN(Number(mark))).map(Number);
}
