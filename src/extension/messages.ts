import * as vscode from 'vscode';
import { Cancelled } from '../tasks/api/caller';

/** Text that stays text where VS Code would read `$(icon)` or `[label](link)`: in messages and Quick Picks. */
export function plain(text: string): string {
  return text.replace(/([$\]])\(/g, '$1\u200b(').replace(/\s*[\r\n]+\s*/g, ' ');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Buttons, by label. */
export type Actions = Record<string, () => unknown>;

/** Shows a notification. It does not wait, because one that is ignored never resolves. */
export function notify(
  level: 'Information' | 'Warning' | 'Error',
  text: string,
  actions: Actions = {},
): void {
  void vscode.window[`show${level}Message`](plain(text), ...Object.keys(actions)).then((chosen) =>
    chosen === undefined ? undefined : reportingErrors(actions[chosen]),
  );
}

/** Runs what the user asked for, and tells them if it fails. */
export async function reportingErrors(work: () => unknown, actions?: Actions): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Cancelled)) notify('Error', messageOf(error), actions);
  }
}

/** The user's answer to a question. Dismissing the question cancels the command that asked it. */
export async function answered<Answer>(question: Thenable<Answer | undefined>): Promise<Answer> {
  const answer = await question;
  if (answer === undefined) throw new Cancelled();
  return answer;
}
