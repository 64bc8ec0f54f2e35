import type { JSX } from 'preact';
import type { HostApi } from '../../present/protocol';
import { Icon } from '../Icon';

export function Unreadable({ message, host }: { message: string; host: HostApi }): JSX.Element {
  return (
    <main class="view-unreadable">
      <Icon name="warning" />
      <h1>This tree cannot be shown</h1>
      <p role="alert">{message}</p>
      <p class="muted">The file has not been changed.</p>
      <button class="primary" onClick={() => host.run('openAsText')}>
        Open as text
      </button>
    </main>
  );
}
