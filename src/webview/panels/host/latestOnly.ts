import type { Ticket } from '../../../present/protocol';

let lastTicket = 0;

/**
 * Runs one question at a time and delivers only the newest one's answer. One that is overtaken is withdrawn,
 * or never asked if it was still waiting, so holding an arrow key does not queue a search for every node passed.
 */
export class LatestOnly<Answer> {
  private wanted?: { ask: (ticket: Ticket) => Promise<Answer>; deliver: (answer: Answer) => void };
  private running?: Ticket;

  constructor(private readonly withdraw: (ticket: Ticket) => void) {}

  /** `ask` must not reject. */
  submit(ask: (ticket: Ticket) => Promise<Answer>, deliver: (answer: Answer) => void): void {
    this.cancel();
    this.wanted = { ask, deliver };
    if (this.running === undefined) void this.drain();
  }

  cancel(): void {
    if (this.wanted && this.running !== undefined) this.withdraw(this.running);
    this.wanted = undefined;
  }

  private async drain(): Promise<void> {
    while (this.wanted) {
      const question = this.wanted;
      this.running = ++lastTicket;
      const answer = await question.ask(this.running);
      if (this.wanted !== question) continue;
      this.wanted = undefined;
      question.deliver(answer);
    }
    this.running = undefined;
  }
}
