import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { FromData, HostApi, Ticket } from '../../../present/protocol';
import { LatestOnly } from './latestOnly';

export type HostQuestion<Value> = (ticket: Ticket) => Promise<FromData<Value>>;

interface Asked<Value> {
  /** Undefined while it is awaited. */
  answer?: FromData<Value>;
  retry: () => void;
  withdraw: () => void;
}

/** The answer to a question, which is asked if there is a host, and again whenever what it is `about` changes. */
export function useAnswer<Value>(
  host: HostApi | undefined,
  ask: HostQuestion<Value>,
  about: unknown[],
): Asked<Value> {
  const questions = useMemo(
    () => new LatestOnly<FromData<Value>>((ticket) => host?.withdraw(ticket)),
    [host],
  );
  const [attempt, setAttempt] = useState(0);
  const [settled, setSettled] = useState<{ subjects: unknown[]; answer: FromData<Value> }>();
  const subjects = [...about, host, attempt];
  const withdraw = (): void => questions.cancel();

  useLayoutEffect(() => {
    if (!host) return undefined;
    questions.submit(
      (ticket) => settle(ask(ticket)),
      (answer) => setSettled({ subjects, answer }),
    );
    return withdraw;
  }, subjects);

  return {
    answer: settled?.subjects.every((subject, at) => subject === subjects[at]) ? settled.answer : undefined,
    retry: () => setAttempt(attempt + 1),
    withdraw,
  };
}

/** The host's answer, with a call that threw turned into a failure to show. */
export function settle<Value>(call: Promise<FromData<Value>>): Promise<FromData<Value>> {
  return call.catch((error: unknown) => ({
    status: 'failed',
    message: (error as Partial<Error> | undefined)?.message ?? 'The extension did not answer.',
  }));
}
