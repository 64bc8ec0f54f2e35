import type { VNode } from 'preact';
import type { Frame } from './Plot';
import { CHARACTER_WIDTH } from './ticks';

interface Props {
  frame: Frame;
  value: number;
  label?: string;
  /** For what might be, against what is. */
  dashed?: boolean;
}

/** The room that the title of the vertical axis takes from a marker's label. */
const TITLE_ROOM = 34;

/** An upright line across a chart, with its label above.  */
export function Marker({ frame, value, label, dashed }: Props): VNode {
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
