import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { TreeEdit } from '../../../explain/types';
import type { HostApi } from '../../../present/protocol';
import { DataNotice, type Refusal } from './DataNotice';
import { settle } from './settle';

export interface Editor {
  apply: (edit: TreeEdit) => void;
  busy: boolean;
  /** Why the last edit was refused. */
  notice?: VNode;
}

/** Sends edits one at a time. A refusal shows for as long as `subject`, the thing edited, stays the same. */
export function useEdit(host: HostApi, subject: unknown): Editor {
  const [busy, setBusy] = useState(false);
  const [refused, setRefused] = useState<{ subject: unknown; refusal: Refusal }>();

  function apply(edit: TreeEdit): void {
    if (busy) return;
    setBusy(true);
    void settle(host.edit(edit)).then((answer) => {
      setBusy(false);
      setRefused(answer.status === 'ok' ? undefined : { subject, refusal: answer });
    });
  }

  const refusal = refused?.subject === subject ? refused?.refusal : undefined;
  return { apply, busy, notice: refusal && <DataNotice refusal={refusal} host={host} /> };
}
