import { scaleLinear, scaleLog, type ScaleContinuousNumeric } from 'd3-scale';
import type { ComponentChildren, VNode } from 'preact';
import { CHARACTER_WIDTH, clip, ticksAcross, ticksOf, type Axis } from './ticks';
import { useWidth } from './useWidth';

export type Scale = ScaleContinuousNumeric<number, number>;

/** The scales, and the edges of the area inside the axes. */
export interface Frame {
  x: Scale;
  y: Scale;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

interface Props {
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
  children: (frame: Frame) => ComponentChildren;
}

const TOP = 20;
const RIGHT = 8;

/** A value off the axis, such as a cut just above minus infinity, is drawn at its end. */
function scaleOf(axis: Axis, range: [number, number]): Scale {
  return (axis.kind === 'log' ? scaleLog : scaleLinear)([axis.min, axis.max], range).clamp(true);
}

/** Axes and grid lines round a chart's marks. */
export function Plot(props: Props): VNode {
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
