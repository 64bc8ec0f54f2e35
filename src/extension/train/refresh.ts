import { OPTIONS } from '../../base/options';
import { pickCsv } from '../csv/chooseCsv';
import { readCsv } from '../csv/csvInput';
import { nameOf } from '../files';
import { notify } from '../messages';
import { dataPathFor } from '../trees/dataPath';
import type { OpenTree } from '../trees/openTree';

/** Counts the tree on another file as one undoable edit, and says what changed. */
export async function refreshCommand(tree: OpenTree): Promise<void> {
  const { uri } = tree.document;
  const csv = await pickCsv(`Choose the data to count ${tree.name} on`, uri);
  const { version } = tree.document;
  const { text, outcome } = await readCsv(csv, ({ source, encoding }) => {
    const reading = { encoding: encoding === OPTIONS.encoding.unset ? undefined : encoding };
    return tree.askApart(
      (api) => api.refresh(source, reading, dataPathFor(uri, csv)),
      `Counting ${nameOf(csv)}`,
    );
  });
  tree.apply(text, version);
  if (!tree.views.tell(outcome)) notify('Information', `${outcome}: ${tree.name}`);
}
