import type { ComponentChildren, VNode } from 'preact';
import { sum } from '../../../base/arrays';
import { classesOf, type Model } from '../../../model/model';
import type { Division } from '../../../present/arithmetic';
import { commonestClasses, describeCounts } from '../../../present/explain';
import { countOf, formatCount, formatNumber } from '../../../present/numbers';
import { classColour } from '../../../present/palette';
import { Plot, type PlotFrame } from '../charts/Plot';
import { clip, type Axis } from '../charts/ticks';
import { classesByPlace, classTotals, describeBin, type Numbers } from './bins';

export interface DistributionProps {
  model: Model;
  picture: Numbers;
  division: Division | undefined;
  axis: Axis;
  left: number;
  /** The column and its cut, in words. */
  summary: string;
  markers: (frame: PlotFrame) => ComponentChildren;
}

const STRIP_HEIGHT = 12;
const MOST_STRIPS = 30;

function binBox(frame: PlotFrame, picture: Numbers, bin: number): { x: number; width: number } {
  const step = (frame.right - frame.left) / picture.bins.length;
  const gap = Math.max(1, step / 10);
  return { x: frame.left + bin * step + gap / 2, width: step - gap };
}

/** For a few classes: bins stacked by class. */
export function Histogram({ model, picture, axis, left, summary, markers }: DistributionProps): VNode {
  const column = model.columns[picture.column];
  const tallest = Math.max(...picture.bins.map(({ counts }) => sum(counts)));
  const y: Axis = { min: 0, max: tallest, kind: 'whole', title: 'Rows' };
  return (
    <Plot label={`Histogram by class of ${summary}`} x={axis} y={y} height={104} left={left}>
      {(frame) => (
        <>
          {picture.bins.map(({ counts }, bin) => {
            let below = 0;
            return (
              <g key={bin}>
                <title>{`${describeBin(column, picture, bin)}: ${describeCounts(model, counts)}`}</title>
                {counts.map((count, label) => {
                  if (count === 0) return null;
                  const base = frame.y(below);
                  const top = frame.y((below += count));
                  const box = { ...binBox(frame, picture, bin), y: top, height: base - top };
                  return <rect key={label} {...box} fill={classColour(label)} />;
                })}
              </g>
            );
          })}
          {markers(frame)}
        </>
      )}
    </Plot>
  );
}

/** For more classes than colours can tell apart: a small, named histogram for each. */
export function ClassStrips({ model, picture, axis, left, summary, markers }: DistributionProps): VNode {
  const column = model.columns[picture.column];
  const labels = classesByPlace(picture, MOST_STRIPS);
  const rarer = commonestClasses(classTotals(picture)).length - labels.length;
  const names = labels.map((label) => classesOf(model)[label]);
  const description = `A histogram for each class of ${summary} From low values to high: ${names.join(', ')}.`;

  function strip(frame: PlotFrame, label: number, at: number): VNode {
    const base = frame.top + (at + 1) * STRIP_HEIGHT;
    const counts = picture.bins.map((bin) => bin.counts[label]);
    const tallest = Math.max(...counts);
    return (
      <g key={label}>
        <line class="p-grid" x1={frame.left} x2={frame.right} y1={base} y2={base} />
        <text x={frame.left - 5} y={base - 2} text-anchor="end">
          <title>{`${names[at]}: ${countOf(sum(counts), 'row')}`}</title>
          {clip(names[at], frame.left - 5)}
        </text>
        {counts.map((count, bin) => {
          if (count === 0) return null;
          const height = Math.max(1, (count / tallest) * (STRIP_HEIGHT - 2));
          const box = { ...binBox(frame, picture, bin), y: base - height, height };
          return (
            <rect key={bin} {...box} fill={classColour(label)}>
              <title>{`${describeBin(column, picture, bin)}: ${formatCount(count)} ${names[at]}`}</title>
            </rect>
          );
        })}
      </g>
    );
  }

  return (
    <>
      <Plot label={description} x={axis} height={labels.length * STRIP_HEIGHT} left={left}>
        {(frame) => [labels.map((label, at) => strip(frame, label, at)), markers(frame)]}
      </Plot>
      <p class="muted p-small">
        Each class is drawn to its own scale.
        {rarer > 0 && ` Not shown: ${countOf(rarer, 'rarer class', 'rarer classes')}.`}
      </p>
    </>
  );
}

/** For regression: the target against the column, with the mean on each side of the cut. */
export function Scatter({
  model,
  picture,
  division,
  axis,
  left,
  summary,
  markers,
}: DistributionProps): VNode {
  const { points = [] } = picture;
  const target = model.columns[model.target].name;
  const cut = division?.split.threshold;
  const means = cut === undefined ? [] : (division?.branches ?? []).slice(0, 2).map(({ mean = 0 }) => mean);
  const heights = [...points.map(([, value]) => value), ...means];
  const y: Axis = { min: Math.min(...heights), max: Math.max(...heights) };
  const rows = sum(picture.bins.map(({ counts }) => counts[0]));
  const sides = means.length > 0 ? ` Its mean goes from ${means.map(formatNumber).join(' to ')}.` : '';
  return (
    <>
      <Plot
        label={`Scatter plot of ${target} against ${summary}${sides}`}
        x={axis}
        y={y}
        height={130}
        left={left}
      >
        {(frame) => {
          const edges = [frame.left, frame.x(cut ?? 0), frame.right];
          return (
            <>
              <g class="p-points" fill-opacity={points.length > 200 ? 0.35 : 0.7}>
                {points.map(([value, height], at) => (
                  <circle
                    key={at}
                    cx={frame.x(value)}
                    cy={frame.y(height)}
                    r={points.length > 200 ? 1.7 : 2.6}
                  />
                ))}
              </g>
              {means.map(frame.y).map((level, side) => (
                <line key={side} class="p-mean" x1={edges[side]} x2={edges[side + 1]} y1={level} y2={level} />
              ))}
              {markers(frame)}
            </>
          );
        }}
      </Plot>
      <p class="muted p-small">
        Dots are {target} for {points.length < rows && `${formatCount(points.length)} of `}
        {countOf(rows, 'row')}.{means.length > 0 && ' Level lines are the branches’ means.'}
      </p>
    </>
  );
}
