import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { answerAt } from '../../../model/answer';
import type { Model } from '../../../model/model';
import type { HeldOut, TreeNode } from '../../../model/node';
import type { Tree } from '../../../model/tree';
import { bulkOf, bulkWords, countsRows } from '../../../present/bulk';
import { describeAnswer } from '../../../present/explain';
import { errorWords } from '../../../present/facts';
import { countOf, formatAmount, formatNumber, formatPercent } from '../../../present/numbers';
import type { HostApi } from '../../../present/protocol';
import { ruleLines, ruleTo } from '../../../present/rule';
import { ClassLegend, classSegments } from '../charts/classCounts';
import { Meter } from '../charts/Meter';
import { Facts, Section } from '../controls';

interface Props {
  model: Model;
  tree: Tree;
  index: number;
  heldOut: HeldOut | undefined;
  host: HostApi;
}

function factsOf(model: Model, tree: Tree, index: number): (string | false | undefined)[] {
  const [node, bulk] = [tree.node(index), bulkOf(tree)];
  return [
    bulkWords(tree, bulk[index]),
    index > 0 && `${formatPercent(bulk[index] / bulk[0])} of all`,
    node.weight !== undefined && countsRows(tree) && `weight ${formatNumber(node.weight)}`,
    node.mean !== undefined &&
      (!model.origin || model.origin.criterion === 'variance') &&
      `standard deviation ${formatAmount(model, Math.sqrt(node.impurity), true)}`,
    node.note?.edited && 'edited',
  ];
}

function describeHeldOut(model: Model, { samples, error }: HeldOut): string {
  if (samples === 0) return 'No held-out row came here';
  return `${countOf(samples, 'held-out row')} · ${errorWords(model, error)}`;
}

/** Which rows come to a node, and what it says of them. */
export function RuleSection({ model, tree, index, heldOut, host }: Props): VNode {
  const node = useMemo(() => tree.node(index), [tree, index]);
  const [copied, setCopied] = useState<TreeNode>();
  const lines = useMemo(() => ruleLines(model, tree, index), [model, tree, index]);
  const target = model.columns[model.target].name;
  const answer = `${model.task === 'regression' ? 'averages' : 'is'} ${describeAnswer(model, answerAt(tree, index))}`;

  function copy(): void {
    const rule = ruleTo(model, tree, index, 'exact');
    host.copy(`${index === 0 ? `For ${rule},` : `If ${rule}, then`} ${target} ${answer}`);
    setCopied(node);
  }

  const button = (
    <button class="link" aria-live="polite" onClick={copy}>
      {copied === node ? 'Copied' : 'Copy rule'}
    </button>
  );
  return (
    <Section title="Rule" aside={button}>
      <ul class="p-rule">
        {(index === 0 ? ['every row'] : lines).map((line, at) => (
          <li key={at}>
            <span class="muted">{index === 0 ? 'for' : at === 0 ? 'if' : 'and'}</span> <span>{line}</span>
          </li>
        ))}
        <li>
          <span class="muted">{index > 0 && 'then'}</span>{' '}
          <strong>
            {target} {answer}
          </strong>
        </li>
      </ul>
      {node.counts && node.samples > 0 && (
        <>
          <Meter segments={classSegments(model, node.counts, node.samples)} />
          <ClassLegend model={model} counts={node.counts} />
        </>
      )}
      <Facts facts={factsOf(model, tree, index)} />
      {heldOut && <p class="muted p-small">{describeHeldOut(model, heldOut)}</p>}
    </Section>
  );
}
