import { useLayoutEffect, useState } from 'preact/hooks';
import type { FromData, HostApi, Ticket } from '../../../present/protocol';
import { LatestOnly } from './latestOnly';

export type Question<Value> = (ticket: Ticket) => Promise<FromData<Value>>;

interface Asked<Value> {
  /** Undefined while it is awaited. */
  answer?: FromData<Value>;
  retry: () => void;
  withdraw: () => void;
}

/** The host's answer to a question, which is asked again whenever one of the things that it is `about` changes. */
export function useAnswer<Value>(host: HostApi, ask: Question<Value>, about: unknown[]): Asked<Value> {
  const [questions] = useState(() => new LatestOnly<FromData<Value>>((ticket) => host.withdraw(ticket)));
  const [attempt, setAttempt] = useState(0);
  const [settled, setSettled] = useState<{ subjects: unknown[]; answer: FromData<Value> }>();
  const subjects = [...about, attempt];
  const withdraw = (): void => questions.cancel();

  useLayoutEffect(() => {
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
