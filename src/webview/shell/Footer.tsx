import type { JSX } from 'preact';
import { focusIsHeldBy } from '../../explain/policy';
import { listOf } from '../../present/conditions';
import { originNote } from '../../present/libraries/outputs';
import type { SceneSource } from '../../present/picture/scene';
import { sizingWords } from '../../present/sizing';
import { ErrorSwitch, FocusSwitch, Legend } from '../canvas/Legend';
import { leftOutColumns } from './Notes';

interface FooterProps {
  source: SceneSource;
  byError: boolean;
  onByError: (on: boolean) => void;
  onFocus?: (focus?: number) => void;
  /** Absent while the notes are not about the tree that is drawn. */
  onNotes?: () => void;
}

export function Footer({ source, byError, onByError, onFocus, onNotes }: FooterProps): JSX.Element {
  const { model, colouring, heldOut } = source;
  const leftOut = leftOutColumns(model).map(({ name }) => name);
  const note =
    (model.origin ? originNote(model) : sizingWords(model)) +
    (leftOut.length > 0 ? ` Left out: ${listOf(leftOut, 'and', 3)}.` : '');
  return (
    <footer class="view-footer">
      <Legend legend={colouring.legend} onFocus={onFocus} />
      {onFocus && colouring.focus !== undefined && !focusIsHeldBy(model) && (
        <FocusSwitch model={model} focus={colouring.focus} onFocus={onFocus} />
      )}
      {heldOut && <ErrorSwitch on={byError} onChange={onByError} />}
      <button class="view-sizing view-clipped" title={note} disabled={!onNotes} onClick={onNotes}>
        {note}
      </button>
    </footer>
  );
}
