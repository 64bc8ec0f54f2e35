import * as vscode from 'vscode';
import { reportingErrors } from './messages';

/** Registers `decisionTree.NAME`. A menu passes the file that it was opened on; the palette passes none. */
export function registerCommand(name: string, handler: (uri?: vscode.Uri) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(`decisionTree.${name}`, (argument: unknown) =>
    reportingErrors(() => handler(argument instanceof vscode.Uri ? argument : undefined)),
  );
}

export function runCommand(name: string, uri?: vscode.Uri): void {
  void vscode.commands.executeCommand(`decisionTree.${name}`, uri);
}
