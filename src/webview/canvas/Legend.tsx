import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { classesOf, type Model } from '../../model/model';
import { classTitle } from '../../present/explain';
import type { ColourKey } from '../../present/picture/colouring';
import { shorten } from '../../present/picture/labelText';

const MOST_CLASSES = 30;

interface LegendProps {
  legend: ColourKey;
  /** Makes a class the one whose rate is shown. */
  onFocus?: (index: number) => void;
}

export function Legend({ legend, onFocus }: LegendProps): JSX.Element {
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
      {legend.classes.slice(0, all ? undefined : MOST_CLASSES).map(({ index, label, colour }) => (
        <li key={label} title={onFocus && index !== undefined ? `Show the rate of ${label}` : label}>
          <span class="swatch" style={{ background: colour }} />{' '}
          {onFocus && index !== undefined ? <button onClick={() => onFocus(index)}>{label}</button> : label}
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

/** Beside the ramp of a rate: the way to the other class's or, of more than two, back to them all. */
export function FocusSwitch({
  model,
  focus,
  onFocus,
}: {
  model: Model;
  focus: number;
  onFocus: (index?: number) => void;
}): JSX.Element {
  const other = classesOf(model).length === 2 ? 1 - focus : undefined;
  return (
    <button class="link view-focus" onClick={() => onFocus(other)}>
      {other === undefined ? 'Show all classes' : `Show ${shorten(classTitle(model, other), 24)}`}
    </button>
  );
}

export function ErrorSwitch({ on, onChange }: { on: boolean; onChange: (on: boolean) => void }): JSX.Element {
  return (
    <label>
      <input type="checkbox" checked={on} onChange={() => onChange(!on)} /> Colour by held-out error
    </label>
  );
}
