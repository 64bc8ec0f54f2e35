import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { sum } from '../../../base/arrays';
import { classesOf, type Model } from '../../../model/model';
import type { Division } from '../../../present/arithmetic';
import { commonestClasses } from '../../../present/explain';
import { countOf, formatCut, formatFigure, formatPlace } from '../../../present/numbers';
import type { ColumnSchema } from '../../../table/columnSchema';
import { Marker, Plot, type PlotFrame } from '../charts/Plot';
import { CHARACTER_WIDTH, type Axis } from '../charts/ticks';
import { classTotals, nearestCut, type Numbers } from './bins';
import { ClassStrips, Histogram, Scatter } from './distributions';

interface Props {
  model: Model;
  picture: Numbers;
  division: Division | undefined;
  /** A cut that the user has typed but not applied. */
  typed: number | undefined;
  onPickCut: (cut: number) => void;
}

const MOST_STACKED = 7;
const MOST_DOTS = 40;

/** A number or date column against the target, above the gain of every cut, on one axis. */
export function NumberPicture({ model, picture, division, typed, onPickCut }: Props): VNode {
  const column = model.columns[picture.column];
  const { min, max } = picture;
  if (sum(classTotals(picture)) === 0) return <p class="muted">No row here has a value.</p>;
  if (min === max && picture.curve.length === 0) {
    return <p class="muted">The only value here is {formatPlace(column, min)}.</p>;
  }

  const classes = commonestClasses(classTotals(picture));
  const strips = classes.length > MOST_STACKED;
  const Distribution = model.task === 'regression' ? Scatter : strips ? ClassStrips : Histogram;
  const longest = strips ? Math.max(...classes.map((label) => classesOf(model)[label].length)) : 0;
  const left = Math.min(100, Math.max(40, longest * CHARACTER_WIDTH + 6));
  const axis: Axis = { min, max, column, kind: column.type === 'date' ? 'date' : undefined };
  const cut = division?.split.threshold;
  const summary = `${column.name}${cut === undefined ? '' : `, cut at ${formatCut(column, cut)}`}.`;

  const markers = (frame: PlotFrame, labelled = true): VNode => (
    <>
      {cut !== undefined && (
        <Marker frame={frame} value={cut} label={labelled ? formatCut(column, cut, 'short') : undefined} />
      )}
      {typed !== undefined && <Marker frame={frame} value={typed} dashed />}
    </>
  );
  return (
    <>
      <Distribution {...{ model, picture, division, axis, left, summary, markers }} />
      {picture.curve.length > 0 && (
        <GainCurve
          {...{ column, picture, axis, left, onPickCut }}
          markers={(frame) => markers(frame, false)}
        />
      )}
      {picture.beyond > 0 && (
        <p class="muted p-small">
          {countOf(picture.beyond, 'row is', 'rows are')} off the axis, and drawn at its end.
        </p>
      )}
      {model.training?.settings.algorithm === 'c45' && picture.curve.length > 0 && (
        <p class="muted p-small">
          C4.5 lowers the cut to a value in the data
          {sum(picture.missing.counts) > 0 && ', and measures this curve on the rows with a value'}.
        </p>
      )}
    </>
  );
}

interface CurveProps extends Pick<Props, 'picture' | 'onPickCut'> {
  column: ColumnSchema;
  axis: Axis;
  left: number;
  markers: (frame: PlotFrame) => VNode;
}

function GainCurve({ column, picture, axis, left, markers, onPickCut }: CurveProps): VNode {
  const { curve, cutCount } = picture;
  const [pointer, setPointer] = useState<number>();
  const best = curve.reduce((highest, next) => (next[1] > highest[1] ? next : highest));
  const shown = pointer === undefined ? best : nearestCut(curve, pointer);
  const describe = ([cut, gain]: [number, number]): string =>
    `${formatFigure(gain)} at ${formatCut(column, cut, 'short')}`;
  const cuts = countOf(cutCount, 'cut');
  const label = `Gain against ${cuts}. The first gains ${describe(curve[0])}, and the best ${describe(best)}.`;
  return (
    <>
      <Plot
        {...{ label, left }}
        x={axis}
        y={{ min: 0, max: best[1] || 1, title: 'Gain' }}
        height={56}
        onPoint={setPointer}
        onClick={() => onPickCut(shown[0])}
      >
        {(frame) => {
          const place = ([cut, gain]: [number, number]): { cx: number; cy: number } => ({
            cx: frame.x(cut),
            cy: frame.y(gain),
          });
          const places = curve.map(place);
          return (
            <>
              {markers(frame)}
              <polyline class="p-line" points={places.map(({ cx, cy }) => `${cx},${cy}`).join(' ')} />
              <g class="p-points">
                {places.length <= MOST_DOTS && places.map((at, key) => <circle key={key} {...at} r={1.8} />)}
              </g>
              <circle class="p-ring" {...place(shown)} r={4} />
            </>
          );
        }}
      </Plot>
      <p class="muted p-small p-clip">
        {pointer === undefined
          ? `Best of ${cuts}: gain ${describe(best)}.`
          : `Gain ${describe(shown)}. Click to try it.`}
      </p>
    </>
  );
}
