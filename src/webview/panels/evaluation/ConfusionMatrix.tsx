import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { countOf, formatCount } from '../../../present/numbers';
import {
  cellsWithRows,
  commonestMistakes,
  largestClasses,
  neighbour,
  sameCell,
  type ClassScore,
  type MatrixCell,
} from './matrix';

interface Props {
  score: ClassScore;
  picked: MatrixCell | undefined;
  /** Without it the matrix is only to be read. */
  onPick?: (cell: MatrixCell) => void;
}

const MOST_CLASSES = 100;
/** Beyond this many classes the cells shrink. */
const ROOMY_CLASSES = 7;
/** Beyond this many letters in all, the column labels stand on end. */
const LEVEL_LETTERS = 33;

export function describeCell({ classes, confusion }: ClassScore, { actual, predicted }: MatrixCell): string {
  const rows = countOf(confusion[actual][predicted], 'row');
  return `${rows} of ${classes[actual].label} predicted as ${classes[predicted].label}`;
}

/** Rows by actual and predicted class, in one tab stop. Right answers are shaded by recall, mistakes against the worst. */
export function ConfusionMatrix({ score, picked, onPick }: Props): VNode {
  const { classes, confusion } = score;
  const shown = useMemo(() => largestClasses(score, MOST_CLASSES), [score]);
  const body = useRef<HTMLTableSectionElement>(null);
  const worst = useMemo(
    () => commonestMistakes(score, 1).map(({ actual, predicted }) => confusion[actual][predicted])[0],
    [score],
  );
  const longest = Math.max(...shown.map((label) => classes[label].label.length));
  const upright = longest > 2 && longest * shown.length > LEVEL_LETTERS;
  const dense = shown.length > ROOMY_CLASSES;
  const filled = useMemo(() => cellsWithRows(score, shown), [score]);
  const tabStop = filled.find((cell) => sameCell(picked, cell)) ?? filled[0];

  function move(event: KeyboardEvent, from: MatrixCell): void {
    const to = neighbour(
      filled,
      shown,
      filled.findIndex((cell) => sameCell(from, cell)),
      event.key,
    );
    if (to === undefined) return;
    event.preventDefault();
    body.current?.querySelectorAll('button')[to].focus();
  }

  function cell(actual: number, predicted: number): VNode {
    const here = { actual, predicted };
    const rows = confusion[actual][predicted];
    if (rows === 0)
      return (
        <td key={predicted} class="muted">
          0
        </td>
      );
    const words = describeCell(score, here);
    const strength = actual === predicted ? (36 * rows) / classes[actual].rows : (24 * rows) / worst;
    const shade = `--shade: ${6 + strength}%`;
    const kind = actual === predicted ? 'p-right' : 'p-mistake';
    return (
      <td key={predicted} class={kind} style={shade} title={words}>
        {onPick ? (
          <button
            aria-label={words}
            aria-pressed={sameCell(picked, here)}
            tabIndex={sameCell(tabStop, here) ? 0 : -1}
            onKeyDown={(event) => move(event, here)}
            onClick={() => onPick(here)}
          >
            {formatCount(rows)}
          </button>
        ) : (
          formatCount(rows)
        )}
      </td>
    );
  }

  const heading = (label: number, scope: 'row' | 'col'): VNode => (
    <th key={label} scope={scope} title={classes[label].label}>
      <span class={`${dense ? 'p-clip' : 'p-clamp'} ${scope === 'col' && upright ? 'p-upright' : ''}`}>
        {classes[label].label}
      </span>
    </th>
  );
  return (
    <>
      <div class="p-scroll p-matrix-frame" tabIndex={onPick ? undefined : 0}>
        <table class={dense ? 'p-matrix p-dense' : 'p-matrix'}>
          <thead>
            <tr>
              <td />
              {shown.map((label) => heading(label, 'col'))}
            </tr>
          </thead>
          <tbody ref={body}>
            {shown.map((actual) => (
              <tr key={actual}>
                {heading(actual, 'row')}
                {shown.map((predicted) => cell(actual, predicted))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {classes.length > shown.length && (
        <p class="muted p-small">
          Not shown: {countOf(classes.length - shown.length, 'rarer class', 'rarer classes')}.
        </p>
      )}
    </>
  );
}
