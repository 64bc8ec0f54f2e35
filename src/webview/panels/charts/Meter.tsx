import type { VNode } from 'preact';

export interface MeterPart {
  /** Of the whole width. */
  share: number;
  /** The theme's chart colour by default. */
  colour?: string;
  title?: string;
}

/** One bar of a bar chart. Its figures are always given in words beside it. */
export function Meter({ segments }: { segments: readonly MeterPart[] }): VNode {
  let end = 0;
  return (
    <svg class="p-meter" aria-hidden="true">
      {segments.map(({ share, colour, title }, at) => {
        if (!(share > 0)) return null;
        end += share;
        return (
          <rect key={at} x={`${(end - share) * 100}%`} width={`${share * 100}%`} height="100%" fill={colour}>
            {title && <title>{title}</title>}
          </rect>
        );
      })}
    </svg>
  );
}
