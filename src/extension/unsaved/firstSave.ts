import * as vscode from 'vscode';
import { pickDestination } from '../fileDialogs';
import { nameOf, placeOf, statOf } from '../files';
import { isReadOnly } from '../readOnly';
import { dataUriIn, movedTo } from '../trees/dataPath';

/** Writes an unsaved tree beside its CSV. If that place is taken or cannot be written, it asks for another. */
export async function firstSave(uri: vscode.Uri, content: Uint8Array): Promise<vscode.Uri> {
  const place = placeOf(uri);
  const name = nameOf(uri);
  const ask = (title: string): Promise<vscode.Uri> =>
    saveElsewhere(title, uri, Buffer.from(content).toString());
  if (!place) return ask(`Save ${name}`);
  if (await statOf(place)) return ask(`${name} already exists. Save as`);
  if (isReadOnly(place)) return ask(`${name} would be read-only beside its CSV. Save as`);
  return vscode.workspace.fs.writeFile(place, content).then(
    () => place,
    () => ask(`${name} cannot be written beside its CSV. Save as`),
  );
}

/** Asks where to write a tree that was made for another place. */
export async function saveElsewhere(title: string, uri: vscode.Uri, text: string): Promise<vscode.Uri> {
  const file = await pickDestination(title, nameOf(uri), [uri, dataUriIn(text, uri)]);
  await vscode.workspace.fs.writeFile(file, Buffer.from(movedTo(text, uri, file)));
  return file;
}
