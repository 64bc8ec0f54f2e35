import type { VNode } from 'preact';
import { cumulated, rankInParts, stretchesOf } from '../../../assess/rates/ranking';
import type { Model } from '../../../model/model';
import { formatPercent } from '../../../present/numbers';
import type { HostApi } from '../../../present/protocol';
import { rateFormat } from '../../../present/rates';
import type { SegmentTable } from '../../../present/segments';
import { Plot } from '../charts/Plot';
import type { Axis } from '../charts/ticks';
import { Section } from '../controls';

type Point = [x: number, y: number];

interface Chart {
  name: string;
  /** What it shows, in a sentence. */
  caption: string;
  x: Axis;
  y: Axis;
  points: Point[];
  dots?: boolean;
}

const CALIBRATION_PARTS = 10;
/** The part of the rows that the gains chart's caption speaks of. */
const TOP = 0.2;

function share(title: string, max = 1): Axis {
  return { min: 0, max, kind: 'percent', title };
}

function chartsOf(model: Model, ranking: NonNullable<SegmentTable['unseen']>['ranking']): Chart[] {
  const isRate = model.task === 'classification';
  const sums = cumulated(ranking);
  const all = sums[ranking.length];
  const charts: Chart[] = [];
  if (all.total > 0 && ranking.every(([, , total]) => total >= 0)) {
    const captured = (stretchesOf(ranking)(0, TOP) * TOP * all.rows) / all.total;
    charts.push({
      name: 'Gains',
      caption: `The top ${formatPercent(TOP)} of rows capture ${formatPercent(captured)}.`,
      x: share('Rows'),
      y: share('Captured'),
      points: sums.map(({ rows, total }) => [rows / all.rows, total / all.total]),
    });
  }
  if (isRate && all.total > 0 && all.total < all.rows) {
    const points = sums.map(({ rows, total }): Point => [
      (rows - total) / (all.rows - all.total),
      total / all.total,
    ]);
    const area = points
      .slice(1)
      .reduce((sum, [x, y], at) => sum + ((x - points[at][0]) * (y + points[at][1])) / 2, 0);
    charts.push({
      name: 'ROC',
      caption: `The area under it is ${area.toFixed(2)}.`,
      x: share('False alarms'),
      y: share('Recall'),
      points,
    });
  }
  const parts = rankInParts(ranking, CALIBRATION_PARTS);
  const points = parts.map(([answer, rows, total]): Point => [answer, total / rows]);
  const [min, max] = [Math.min(...points.flat()), Math.max(...points.flat())];
  const axis = (title: string): Axis => (isRate ? share(title, max || 1) : { min, max, title });
  const format = rateFormat(model);
  const caption = `Top rows were given ${format(points[0][0])}, and had ${format(points[0][1])}.`;
  return [
    ...charts,
    { name: 'Calibration', caption, x: axis('Predicted'), y: axis('Actual'), points, dots: true },
  ];
}

/** Gains, ROC and calibration, each against the diagonal. */
export function RankingCharts({
  model,
  table,
  host,
}: {
  model: Model;
  table: SegmentTable;
  host?: HostApi;
}): VNode | null {
  const { unseen } = table;
  if (!unseen) {
    return host ? (
      <Section title="On unseen rows">
        <p class="muted">Gains, ROC and calibration need rows that the tree has not seen.</p>
        <button class="link p-more" onClick={() => host.run('evaluate')}>
          Evaluate on file…
        </button>
      </Section>
    ) : null;
  }
  return (
    <Section title="On unseen rows">
      <div class="p-charts">
        {chartsOf(model, unseen.ranking).map(({ name, caption, x, y, points, dots }) => (
          <figure key={name}>
            <h4>{name}</h4>
            <Plot label={`${name}. ${caption}`} {...{ x, y }} height={120}>
              {(frame) => (
                <>
                  <line
                    class="p-axis p-diagonal"
                    x1={frame.left}
                    y1={frame.bottom}
                    x2={frame.right}
                    y2={frame.top}
                  />
                  <polyline
                    class="p-line"
                    points={points.map(([at, to]) => `${frame.x(at)},${frame.y(to)}`).join(' ')}
                  />
                  {dots &&
                    points.map(([at, to], key) => (
                      <circle key={key} class="p-points" cx={frame.x(at)} cy={frame.y(to)} r={3} />
                    ))}
                </>
              )}
            </Plot>
            <figcaption class="muted p-small">{caption}</figcaption>
          </figure>
        ))}
      </div>
      <p class="muted p-small">From {unseen.rows}.</p>
    </Section>
  );
}
