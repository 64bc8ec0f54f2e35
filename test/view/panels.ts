// The trees and the locators that the panels' tests share.
import { readFileSync } from 'node:fs';
import { nodes, open, panel, PLAIN, testData } from './user';

const textbook = (name) => readFileSync(testData(`textbook/${name}.csv`), 'utf8');
const table = (header, rows, row) => [header, ...Array.from({ length: rows }, (_, at) => row(at))].join('\n');
const wideColumns = Array.from({ length: 2000 }, (_, column) => column);

/** Each tree's CSV and options. */
const TREES = {
  id3: [textbook('running'), { ...PLAIN, algorithm: 'id3' }],
  c45: [textbook('running-with-day'), { ...PLAIN, algorithm: 'c45', include: ['Day'] }],
  day: [textbook('running-with-day'), { ...PLAIN, algorithm: 'id3' }],
  heart: [textbook('heart'), { ...PLAIN, criterion: 'gini' }],
  fruit: [textbook('fruit'), { ...PLAIN, criterion: 'gini' }],
  shallow: [textbook('iris-train'), { ...PLAIN, criterion: 'entropy', maxDepth: 3 }],
  scored: [textbook('iris-train'), {}],
  dated: [
    table(
      'day,sales',
      120,
      (at) =>
        `${new Date(Date.UTC(2024, 0, 1 + at)).toJSON().slice(0, 10)},${(at < 60 ? 10 : 30) + (at % 7) / 4}`,
    ),
    {},
  ],
  infinite: [readFileSync(testData('edge/infinite_values.csv'), 'utf8'), PLAIN],
  marks: [readFileSync(testData('edge/na_category.csv'), 'utf8'), PLAIN],
  unsure: [
    table(
      'when,size,y',
      12,
      (at) => `0${1 + (at % 3)}/0${1 + (at % 4)}/2024,${at % 5},${at % 3 ? 'p' : 'q'}`,
    ),
    PLAIN,
  ],
  leaky: [table('x,refund,y', 80, (at) => `${at % 7},${at % 2},${at % 2 ? 'p' : 'q'}`), {}],
  grouped: [`amount\ty\n1,200\tp\n1,300\tp\n2,100\tq\n`, PLAIN],
  spread: ['a,y\n1,9\n2,3\n3,20\n4,8\n', { ...PLAIN, maxDepth: 1 }],
  wide: [
    table([...wideColumns.map((column) => `c${column}`), 'y'], 200, (at) => [
      ...wideColumns.map((column) => (at * (column + 1)) % 23),
      `k${at % 100}`,
    ]),
    { ...PLAIN, maxDepth: 2 },
  ],
};

export const tree = (name) => ({ text: TREES[name][0], options: TREES[name][1] });
export const button = (name) => panel().getByRole('button', { name });
/** An answer that is about to be replaced ignores clicks. */
export const rival = (name) =>
  panel()
    .locator('[aria-busy="false"]')
    .getByRole('button', { name: new RegExp(`^${name} `) });

export async function inspect(name, node = 0) {
  await open(tree(name));
  await nodes().nth(node).click();
}
