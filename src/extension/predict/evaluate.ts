import { pickCsv } from '../csv/chooseCsv';
import { readCsv } from '../csv/csvInput';
import { nameOf } from '../files';
import { bindTo } from '../libraries/binding';
import { notify } from '../messages';
import { dataPathFor } from '../trees/dataPath';
import type { OpenTree } from '../trees/openTree';

export async function evaluateOnFile(tree: OpenTree): Promise<void> {
  const uri = await pickCsv(`Choose a file to evaluate ${tree.name} on`, tree.document.uri);
  const link = dataPathFor(tree.document.uri, uri);
  await readCsv(uri, (csv) => bindTo(tree, csv, { target: true }));
  const { version } = tree.document;
  const { text, warnings } = await readCsv(uri, (csv) =>
    tree.ask(
      async (api) => {
        const { evaluation, warnings } = await api.evaluate(csv, link);
        return { text: await api.keepEvaluation(evaluation), warnings };
      },
      `Evaluating on ${nameOf(uri)}`,
    ),
  );
  tree.apply(text, version);
  tree.views.reveal();
  if (warnings.length > 0) notify('Warning', warnings.map(({ message }) => message).join(' '));
}
