import type { VNode } from 'preact';
import { formatCount, formatFigure } from '../../../present/numbers';
import { classColour } from '../../../present/palette';
import { Section } from '../controls';
import { useShortList } from '../longLists';
import { largestClasses, type ClassScore } from './matrix';

const MEASURES = [
  ['precision', 'Precision', 'Of the rows predicted as this class, the share that are'],
  ['recall', 'Recall', 'Of the rows of this class, the share predicted as it'],
  ['f1', 'F1', 'The harmonic mean of precision and recall'],
] as const;

function formatRatio(ratio: number | undefined): string {
  return ratio === undefined ? '–' : formatFigure(ratio);
}

/** `complete` lists every class, for a page that will be printed. */
export function ClassTable({ score, complete }: { score: ClassScore; complete: boolean }): VNode {
  const { classes } = score;
  const { shown, more } = useShortList(largestClasses(score, classes.length), complete ? classes.length : 10);
  const undefinedRatio = shown.some((label) => MEASURES.some(([key]) => classes[label][key] === undefined));
  return (
    <Section title="Each class">
      <table class="p-table p-classes">
        <thead>
          <tr>
            <th scope="col">Class</th>
            {MEASURES.map(([key, name, meaning]) => (
              <th key={key} scope="col" title={meaning}>
                {name}
              </th>
            ))}
            <th scope="col">Rows</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((label) => (
            <tr key={label}>
              <th scope="row" title={classes[label].label}>
                <span class="p-bar-label">
                  <span class="swatch" style={{ background: classColour(label) }} />
                  <span class="p-clamp">{classes[label].label}</span>
                </span>
              </th>
              {MEASURES.map(([key]) => (
                <td key={key}>{formatRatio(classes[label][key])}</td>
              ))}
              <td>{formatCount(classes[label].rows)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
      {undefinedRatio && (
        <p class="muted p-small">A dash means that the class was never predicted, or has no rows.</p>
      )}
    </Section>
  );
}
