/**
 * Runs one question at a time and delivers only the newest one's answer. Questions that are overtaken
 * while they wait are never asked, so holding an arrow key does not queue a search for every node passed.
 */
export class LatestOnly<Answer> {
  private waiting?: { ask: () => Promise<Answer>; deliver: (answer: Answer) => void };
  private running = false;

  /** `ask` must not reject. */
  submit(ask: () => Promise<Answer>, deliver: (answer: Answer) => void): void {
    this.waiting = { ask, deliver };
    if (!this.running) void this.drain();
  }

  private async drain(): Promise<void> {
    this.running = true;
    while (this.waiting) {
      const question = this.waiting;
      const answer = await question.ask();
      if (this.waiting !== question) continue;
      this.waiting = undefined;
      question.deliver(answer);
    }
    this.running = false;
  }
}
