/** Set once a search is no longer wanted. It is shared memory, because a busy worker reads no messages. */
export type Withdrawal = Int32Array;

export function newWithdrawal(): Withdrawal {
  return new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
}

export function withdraw(withdrawal: Withdrawal): void {
  Atomics.store(withdrawal, 0, 1);
}

export function throwIfWithdrawn(withdrawal: Withdrawal | undefined): void {
  if (withdrawal && Atomics.load(withdrawal, 0)) throw new Error('The search was withdrawn.');
}
