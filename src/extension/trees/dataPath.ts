import { posix } from 'node:path';
import * as vscode from 'vscode';
import { placeOf, siblingOf } from '../files';

/** Finds `data.path` without parsing the model, which can be large. */
const DATA_PATH = /("data"\s*:\s*\{[^{}]*?"path"\s*:\s*)("(?:[^"\\\n]|\\["\\/bfnrt]|\\u[\da-f]{4})*")/i;

/** How a tree names its training file: by the path from its own folder or, failing that, by URI. */
export function dataPathFor(tree: vscode.Uri, data: vscode.Uri): string {
  const place = placeOf(tree);
  if (place?.scheme !== data.scheme || place.authority !== data.authority) return data.toString();
  const path = posix.relative(posix.dirname(place.path), data.path);
  return isUri(path) ? `./${path}` : path;
}

function isUri(path: string): boolean {
  return /^[a-z][\w+.-]+:/i.test(path);
}

/** The training file that a tree names. Never a web address: opening a tree must not reach the network. */
export function dataUriIn(text: string, tree: vscode.Uri): vscode.Uri | undefined {
  const literal = DATA_PATH.exec(text)?.[2];
  if (literal === undefined) return undefined;
  const path = JSON.parse(literal) as string;
  if (isUri(path)) return /^https?:/i.test(path) ? undefined : vscode.Uri.parse(path);
  const place = placeOf(tree);
  return place && siblingOf(place, path);
}

/** A tree's text for another place, from which it names the same training file. */
export function movedTo(text: string, from: vscode.Uri, to: vscode.Uri): string {
  const data = dataUriIn(text, from);
  if (!data) return text;
  return text.replace(DATA_PATH, (_, lead: string) => lead + JSON.stringify(dataPathFor(to, data)));
}

/** The edits that make a tree name this training file. */
export function pointAt(document: vscode.TextDocument, data: vscode.Uri): vscode.TextEdit[] {
  const match = DATA_PATH.exec(document.getText());
  const literal = JSON.stringify(dataPathFor(document.uri, data));
  if (!match || match[2] === literal) return [];
  const start = document.positionAt(match.index + match[1].length);
  return [vscode.TextEdit.replace(new vscode.Range(start, start.translate(0, match[2].length)), literal)];
}
