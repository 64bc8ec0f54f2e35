import type { Ticket } from '../../present/protocol';
import { newWithdrawal, withdraw, type Withdrawal } from '../../tasks/worker/withdrawal';

/** The searches that one view is waiting for. */
export class Searches {
  private readonly running = new Map<Withdrawal, Ticket>();

  async run<Answer>(ticket: Ticket, search: (withdrawal: Withdrawal) => Promise<Answer>): Promise<Answer> {
    const withdrawal = newWithdrawal();
    this.running.set(withdrawal, ticket);
    try {
      return await search(withdrawal);
    } finally {
      this.running.delete(withdrawal);
    }
  }

  withdraw(ticket: Ticket): void {
    for (const [withdrawal, own] of this.running) if (own === ticket) withdraw(withdrawal);
  }

  withdrawAll(): void {
    for (const withdrawal of this.running.keys()) withdraw(withdrawal);
  }
}
