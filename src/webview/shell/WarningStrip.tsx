import type { JSX } from 'preact';
import type { Warning } from '../../base/warning';
import type { Model } from '../../model/model';
import { Icon, IconButton } from '../Icon';

/** The warning to show above the tree: leakage if there is any, since it makes every figure meaningless. */
export function firstWarning({ warnings }: Model): Warning | undefined {
  return warnings.find(({ code }) => code === 'leakage') ?? warnings.at(0);
}

interface WarningStripProps {
  message: string;
  others: number;
  /** Present if the warning is about a column that should go. */
  onLeaveOut?: () => void;
  onMore: () => void;
  onDismiss: () => void;
}

export function WarningStrip({
  message,
  others,
  onLeaveOut,
  onMore,
  onDismiss,
}: WarningStripProps): JSX.Element {
  return (
    <section class="view-strip" aria-label="Warning">
      <Icon name="warning" />
      <span class="view-clipped" title={message}>
        {message}
      </span>
      {onLeaveOut && (
        <button class="link" onClick={onLeaveOut}>
          Leave it out
        </button>
      )}
      <button class="link" onClick={onMore}>
        {others > 0 ? `and ${others} more` : 'Details'}
      </button>
      <IconButton icon="close" label="Hide this warning" onClick={onDismiss} />
    </section>
  );
}
