import { posix } from 'node:path';
import * as vscode from 'vscode';
import { isUriLink, linkBetween, linkedFile } from '../../tasks/dataLink';
import { placeOf, sameUri } from '../files';

/** Finds each `data.path` without parsing the model, which can be large. The training file's is the first. */
const LINKS = /("data"\s*:\s*\{[^{}]*?"path"\s*:\s*)("(?:[^"\\\n]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*")/g;

/** How a tree at one place names a CSV. */
export function dataPathFor(tree: vscode.Uri, data: vscode.Uri): string {
  const place = placeOf(tree);
  if (place?.scheme !== data.scheme) return data.toString();
  if (data.scheme === 'file') return linkBetween(place.fsPath, data.fsPath);
  return place.authority === data.authority ? linkBetween(place.path, data.path, posix) : data.toString();
}

/** The CSV that a tree's link names. Never a web address: opening a tree must not reach the network. */
export function linkedUri(tree: vscode.Uri, link: string): vscode.Uri | undefined {
  if (isUriLink(link)) return /^https?:/i.test(link) ? undefined : vscode.Uri.parse(link);
  const place = placeOf(tree);
  if (place?.scheme === 'file') return vscode.Uri.file(linkedFile(place.fsPath, link));
  // A query can name the tree itself, whatever the path says.
  return place?.with({ path: linkedFile(place.path, link, posix), query: '' });
}

export function dataUriIn(text: string, tree: vscode.Uri): vscode.Uri | undefined {
  const [first] = text.matchAll(LINKS);
  return first && linkedUri(tree, JSON.parse(first[2]) as string);
}

/** Where a file is after a rename. */
export type Renaming = (uri: vscode.Uri) => vscode.Uri;

/** A tree's text for another place, from which it names the same CSVs, or where `move` says that they now are. */
export function relinked(
  text: string,
  from: vscode.Uri,
  to: vscode.Uri,
  move: Renaming = (data) => data,
): string {
  return text.replace(LINKS, (whole, lead: string, literal: string) => {
    const link = JSON.parse(literal) as string;
    const before = linkedUri(from, link);
    const data = before && move(before);
    if (!data || sameUri(data, linkedUri(to, link))) return whole;
    return lead + JSON.stringify(dataPathFor(to, data));
  });
}

/** A tree's text with this as its training file. */
export function withTrainingFile(text: string, tree: vscode.Uri, data: vscode.Uri): string {
  const literal = JSON.stringify(dataPathFor(tree, data));
  return text.replace(new RegExp(LINKS.source), (_, lead: string) => lead + literal);
}
