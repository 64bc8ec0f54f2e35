import { InputError } from '../../base/errors';
import { pickCsv } from '../csv/chooseCsv';
import { readCsv, stampOf } from '../csv/csvInput';
import { nameOf, sameUri } from '../files';
import { notify } from '../messages';
import type { OpenTree } from '../trees/openTree';

export async function evaluate(tree: OpenTree): Promise<void> {
  const uri = await pickCsv(`Choose a file to evaluate ${tree.name} on`, tree.document.uri);
  const { version } = tree.document;
  const stamp = await stampOf(uri);
  const { csv, evaluation, ...result } = await readCsv(uri, async (csv) => ({
    csv,
    ...(await tree.ask((worker) => worker.evaluate(csv), `Evaluating on ${nameOf(uri)}`)),
  }));
  const warnings = result.warnings.map(({ message }) => message);
  if (tree.document.version !== version) {
    throw new InputError('usage', `${tree.name} changed in the meantime. Evaluate it again.`);
  }
  tree.evaluated = { uri, stamp, csv };
  tree.views.showEvaluation({ ...evaluation, file: nameOf(uri) });
  tree.views.reveal();
  if (sameUri(uri, tree.dataUri)) {
    warnings.unshift(
      `The tree learned from ${nameOf(uri)}, so this score is better than new rows would get.`,
    );
  }
  if (warnings.length > 0) notify('Warning', warnings.join(' '));
}
