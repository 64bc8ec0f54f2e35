import type { VNode } from 'preact';
import type { FromData, HostApi } from '../../../present/protocol';

export type Refusal = Exclude<FromData<never>, { status: 'ok' }>;

interface Props {
  refusal: Refusal;
  host: HostApi;
  onRetry?: () => void;
}

/** Why the host could not answer, and the ways out. */
export function DataNotice({ refusal, host, onRetry }: Props): VNode {
  return (
    <div class="p-notice" role="alert">
      <p>{refusal.message}</p>
      <div class="p-buttons">
        {refusal.status !== 'failed' && (
          <button class="secondary" onClick={() => host.locateData()}>
            Locate the file…
          </button>
        )}
        {refusal.status === 'changed' && (
          <button class="secondary" onClick={() => host.retrain({})}>
            Retrain
          </button>
        )}
        {onRetry && (
          <button class="link" onClick={onRetry}>
            Try again
          </button>
        )}
      </div>
    </div>
  );
}
