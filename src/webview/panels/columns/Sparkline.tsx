import { scaleBand, scaleLinear } from 'd3-scale';
import type { VNode } from 'preact';
import { listOf } from '../../../present/conditions';
import { countOf, formatCount, formatPlace } from '../../../present/numbers';
import type { ColumnSchema } from '../../../table/columnSchema';

const [WIDTH, HEIGHT] = [72, 26];
/** A few categories keep bars of a modest width. */
const WIDEST_STEP = 12;

/** "4.3 to 7.9", "3 categories". */
export function describeValues(column: ColumnSchema): string | undefined {
  const { min, max } = column.histogram ?? {};
  if (min === undefined || max === undefined) {
    return column.levels && countOf(column.levelCount ?? column.levels.length, 'category', 'categories');
  }
  return min === max
    ? `always ${formatPlace(column, min)}`
    : `${formatPlace(column, min)} to ${formatPlace(column, max)}`;
}

/** A column's histogram at the size of a word. */
export function Sparkline({ column }: { column: ColumnSchema }): VNode | null {
  if (!column.histogram?.counts.length) return null;
  const { counts, labels } = column.histogram;
  const start = Math.max(0, WIDTH - counts.length * WIDEST_STEP);
  const x = scaleBand([...counts.keys()], [start, WIDTH]).paddingInner(0.18);
  const height = scaleLinear([0, Math.max(...counts)], [1, HEIGHT]);
  const words = labels
    ? `Commonest values: ${listOf(
        labels.map((label, at) => `${label} (${formatCount(counts[at])})`),
        'and',
        6,
      )}`
    : `${column.histogram.min === undefined ? 'Rows of the commonest values' : `Rows in equal steps, ${describeValues(column)}`}: ${counts.join(', ')}`;
  return (
    <svg class="p-spark p-points" role="img" width={WIDTH} height={HEIGHT}>
      <title>{words}</title>
      {counts.map(
        (count, at) =>
          count > 0 && (
            <rect
              key={at}
              x={x(at)}
              width={x.bandwidth()}
              y={HEIGHT - height(count)}
              height={height(count)}
            />
          ),
      )}
    </svg>
  );
}
