import * as vscode from 'vscode';

interface PickOptions<Item> {
  title: string;
  placeholder: string;
  active?: Item;
}

/** `showQuickPick` with a say in which item Enter takes. Undefined if it is dismissed. */
export function pickWithActive<Item extends vscode.QuickPickItem>(
  items: readonly Item[],
  { title, placeholder, active }: PickOptions<Item>,
): Promise<Item | undefined> {
  const picker = Object.assign(vscode.window.createQuickPick<Item>(), { title, placeholder, items });
  picker.ignoreFocusOut = true;
  if (active) picker.activeItems = [active];
  picker.show();
  return new Promise<Item | undefined>((resolve) => {
    picker.onDidAccept(() => picker.selectedItems.length > 0 && resolve(picker.selectedItems[0]));
    picker.onDidHide(() => resolve(undefined));
  }).finally(() => void picker.dispose());
}
