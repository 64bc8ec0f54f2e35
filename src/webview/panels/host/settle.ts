import type { FromData } from '../../../present/protocol';

/** The host's answer, with a call that threw turned into a failure to show. */
export function settle<Value>(call: Promise<FromData<Value>>): Promise<FromData<Value>> {
  return call.catch((error: unknown) => ({
    status: 'failed',
    message: (error as Partial<Error> | undefined)?.message ?? 'The extension did not answer.',
  }));
}
