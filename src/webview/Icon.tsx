import type { JSX } from 'preact';

/** Line icons on a 16 by 16 grid, in the manner of VS Code's own. */
const PATHS = {
  close: 'M3.5 3.5l9 9m0-9l-9 9',
  down: 'M8 2.5v11M3.5 9L8 13.5 12.5 9',
  fit: 'M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10',
  fold: 'M4.5 2.5L8 6l3.5-3.5m-7 11L8 10l3.5 3.5',
  minus: 'M2.5 8h11',
  plus: 'M2.5 8h11M8 2.5v11',
  retrain: 'M13.3 9.5A5.5 5.5 0 1 1 12.6 5M13 1.5v4H9',
  search: 'M9.5 2a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M6.3 9.7L2 14',
  size: 'M1.5 8h6m4 0h3m-5-2a2 2 0 1 0 0 4 2 2 0 0 0 0-4',
  unfold: 'M4.5 6L8 2.5 11.5 6m-7 4L8 13.5l3.5-3.5',
  up: 'M8 13.5v-11M3.5 7L8 2.5 12.5 7',
  warning: 'M8 2l6.5 11.5h-13zM8 6v4m0 1v1.2',
};

type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`view-icon view-icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton(props: { icon: IconName; label: string; onClick: () => void }): JSX.Element {
  return (
    <button class="view-action" aria-label={props.label} title={props.label} onClick={props.onClick}>
      <Icon name={props.icon} />
    </button>
  );
}
