import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { answerAt } from '../../model/answer';
import type { Model } from '../../model/model';
import type { Tree } from '../../model/tree';
import { answerLabel, confidenceOf } from '../../present/explain';
import { countOf, formatCount, formatNumber, formatPercent } from '../../present/numbers';
import { byPrediction } from '../../present/picture/colouring';
import { ruleTo } from '../../present/rule';
import { byRows } from '../../present/visible';

const MOST_RULES = 200;

/** A rule for each leaf, fullest first. */
export function RuleTable({ model, tree }: { model: Model; tree: Tree }): JSX.Element {
  const rows = useMemo(() => {
    const { colourOf } = byPrediction(model, tree);
    const leaves = tree
      .indices()
      .filter((node) => tree.isLeaf(node))
      .sort(byRows(tree));
    const isVariance = !model.origin || model.origin.criterion === 'variance';
    return leaves.slice(0, MOST_RULES).map((leaf) => {
      const answer = answerAt(tree, leaf);
      const confidence = confidenceOf(answer);
      const { samples, impurity } = tree.node(leaf);
      return (
        <tr key={leaf}>
          <td>{ruleTo(model, tree, leaf, 'exact')}</td>
          <td>
            <span class="swatch" style={{ background: colourOf(leaf) }} /> {answerLabel(model, answer)}
          </td>
          <td>{formatCount(samples)}</td>
          <td>
            {confidence === undefined
              ? isVariance
                ? formatNumber(Math.sqrt(impurity))
                : ''
              : formatPercent(confidence)}
          </td>
        </tr>
      );
    });
  }, [tree]);
  return (
    <>
      {rows.length < tree.leaves[0] && (
        <p class="muted">
          The {MOST_RULES} fullest of {countOf(tree.leaves[0], 'leaf', 'leaves')}. The rules export lists them
          all.
        </p>
      )}
      <table class="report-rules">
        <thead>
          <tr>
            <th>If</th>
            <th>Then</th>
            <th>Rows</th>
            <th>{model.task === 'regression' ? 'SD' : 'Confidence'}</th>
          </tr>
        </thead>
        <tbody>{rows}</tbody>
      </table>
    </>
  );
}
