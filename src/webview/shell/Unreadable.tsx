import type { JSX } from 'preact';
import type { HostApi } from '../../present/protocol';
import { Icon } from '../Icon';

/** With no `host`, it does not offer the text, which another library's file may not have. */
export function Unreadable({ message, host }: { message: string; host?: HostApi }): JSX.Element {
  return (
    <main class="view-unreadable">
      <Icon name="warning" />
      <h1>This tree cannot be shown</h1>
      <p role="alert">{message}</p>
      <p class="muted">The file has not been changed.</p>
      {host && (
        <button class="primary" onClick={() => host.run('openAsText')}>
          Open as text
        </button>
      )}
    </main>
  );
}
