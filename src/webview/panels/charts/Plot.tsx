import { scaleLinear, scaleLog, type ScaleContinuousNumeric } from 'd3-scale';
import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { CHARACTER_WIDTH, clip, ticksAcross, ticksOf, type Axis } from './ticks';

export type AxisScale = ScaleContinuousNumeric<number, number>;

/** The scales, and the edges of the area inside the axes. */
export interface PlotFrame {
  x: AxisScale;
  y: AxisScale;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

interface PlotProps {
  /** What the chart shows, for those who cannot see it. */
  label: string;
  x: Axis;
  /** Without one, `y` runs from 0 at the bottom to 1 and the marks label themselves. */
  y?: Axis;
  /** Of the area inside the axes. */
  height: number;
  /** Charts with the same margin line up. */
  left?: number;
  /** The value under the pointer, or nothing when it leaves. */
  onPoint?: (value: number | undefined) => void;
  onClick?: () => void;
  children: (frame: PlotFrame) => ComponentChildren;
}

const TOP = 20;
const RIGHT = 8;

/** A value off the axis, such as a cut just above minus infinity, is drawn at its end. */
function scaleOf(axis: Axis, range: [number, number]): AxisScale {
  return (axis.kind === 'log' ? scaleLog : scaleLinear)([axis.min, axis.max], range).clamp(true);
}

/** Axes and grid lines round a chart's marks. */
export function Plot(props: PlotProps): VNode {
  const { label, height, left = 40, onPoint, onClick, children } = props;
  const [element, width] = useWidth();
  const [right, bottom] = [width - RIGHT, TOP + height];
  const x = scaleOf(props.x, [left, right]);
  const y = scaleOf(props.y ?? { min: 0, max: 1 }, [bottom, TOP]);
  const fullHeight = bottom + (props.x.title ? 34 : 20);
  const halfOf = (text: string): number => (text.length * CHARACTER_WIDTH) / 2;
  return (
    <div ref={element} class="p-plot">
      <svg
        role="img"
        aria-label={label}
        viewBox={`0 0 ${width} ${fullHeight}`}
        class={onClick && 'p-clickable'}
        onPointerMove={(event) => {
          onPoint?.(x.invert(event.clientX - event.currentTarget.getBoundingClientRect().left));
        }}
        onPointerLeave={() => onPoint?.(undefined)}
        onClick={onClick}
      >
        {props.y &&
          ticksOf(props.y, Math.max(2, Math.round(height / 36))).map(({ value, label: text }) => (
            <g key={value}>
              <line class="p-grid" x1={left} x2={right} y1={y(value)} y2={y(value)} />
              <text
                {...(2 * halfOf(text) > left ? {} : { x: left - 5, 'text-anchor': 'end' })}
                y={y(value)}
                dy="0.32em"
              >
                {text}
              </text>
            </g>
          ))}
        {props.y?.title && <text y={10}>{clip(props.y.title, width)}</text>}
        {ticksAcross(props.x, right - left).map(({ value, label: text }) => (
          <g key={value}>
            <line class="p-axis" x1={x(value)} x2={x(value)} y1={bottom} y2={bottom + 3} />
            <text x={Math.min(x(value), width - halfOf(text))} y={bottom + 15} text-anchor="middle">
              {text}
            </text>
          </g>
        ))}
        {props.x.title && (
          <text x={(left + right) / 2} y={bottom + 30} text-anchor="middle">
            {clip(props.x.title, right - left)}
          </text>
        )}
        <line class="p-axis" x1={left} x2={right} y1={bottom} y2={bottom} />
        {children({ x, y, left, right, top: TOP, bottom })}
      </svg>
    </div>
  );
}

interface MarkerProps {
  frame: PlotFrame;
  value: number;
  label?: string;
  /** For what might be, against what is. */
  dashed?: boolean;
}

/** The room that the title of the vertical axis takes from a marker's label. */
const TITLE_ROOM = 34;

/** An upright line across a chart, with its label above.  */
export function Marker({ frame, value, label, dashed }: MarkerProps): VNode {
  const at = frame.x(value);
  const half = ((label?.length ?? 0) * CHARACTER_WIDTH * 1.1) / 2;
  const centre = Math.min(frame.right - half, Math.max(TITLE_ROOM + half, at));
  return (
    <g class={dashed ? 'p-marker p-dashed' : 'p-marker'}>
      <line x1={at} x2={at} y1={frame.top - 5} y2={frame.bottom} />
      {label && (
        <text x={centre} y={10} text-anchor="middle">
          {label}
        </text>
      )}
    </g>
  );
}

const NARROWEST = 200;

/** An element's width, so that a chart is drawn at its true size and its text is never stretched. */
export function useWidth(): [RefObject<HTMLDivElement | null>, number] {
  const element = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(NARROWEST);
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return undefined;
    const measure = (): void => setWidth(Math.max(NARROWEST, target.clientWidth));
    const observer = new ResizeObserver(measure);
    observer.observe(target);
    measure();
    return () => observer.disconnect();
  }, []);
  return [element, width];
}
