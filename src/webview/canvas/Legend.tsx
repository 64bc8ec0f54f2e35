import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ColourKey } from '../../present/picture/colouring';

const MOST_CLASSES = 30;

export function Legend({ legend }: { legend: ColourKey }): JSX.Element {
  const [all, setAll] = useState(false);
  if (legend.kind === 'ramp') {
    return (
      <div class="view-legend">
        <span class="muted">{legend.title}</span>
        <span class="view-ramp">
          {legend.low}
          <i style={{ background: `linear-gradient(to right, ${legend.colours.join()})` }} />
          <span class="sr-only">to</span>
          {legend.high}
        </span>
      </div>
    );
  }
  const hidden = legend.classes.length - MOST_CLASSES;
  return (
    <ul class="view-legend" aria-label="Classes" tabIndex={hidden > 0 ? 0 : undefined}>
      {legend.classes.slice(0, all ? undefined : MOST_CLASSES).map(({ label, colour }) => (
        <li key={label} title={label}>
          <span class="swatch" style={{ background: colour }} /> {label}
        </li>
      ))}
      {hidden > 0 && (
        <li>
          <button class="link" onClick={() => setAll(!all)}>
            {all ? 'Fewer' : `${hidden} more`}
          </button>
        </li>
      )}
    </ul>
  );
}

export function ErrorSwitch({ on, onChange }: { on: boolean; onChange: (on: boolean) => void }): JSX.Element {
  return (
    <label>
      <input type="checkbox" checked={on} onChange={() => onChange(!on)} /> Colour by held-out error
    </label>
  );
}
