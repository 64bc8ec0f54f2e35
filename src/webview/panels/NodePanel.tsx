import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { NodeReport, Rival } from '../../explain/types';
import { withLevels, type Levels, type Model } from '../../model/model';
import { sameSplit, type Stop, type TreeNode } from '../../model/node';
import type { Tree } from '../../model/tree';
import type { Division } from '../../present/arithmetic';
import type { HostApi, Ticket } from '../../present/protocol';
import { describeStop } from '../../present/stop';
import { verdictOf } from '../../present/verdict';
import { Fold, Panel, Section } from './controls';
import type { ShownEvaluation } from './evaluation/useEvaluation';
import { FromHost } from './host/FromHost';
import { ArithmeticSteps } from './node/ArithmeticSteps';
import { BranchEdits } from './node/BranchEdits';
import { ColumnDetail } from './node/ColumnDetail';
import { isDivisible, ReshapeButtons } from './node/ReshapeButtons';
import { RivalList } from './node/RivalList';
import { RowsOfNode } from './node/RowsOfNode';
import { RuleSection } from './node/RuleSection';
import { useSplitForm } from './node/useSplitForm';
import { SegmentEditor } from './segments/SegmentEditor';

interface Props {
  model: Model;
  tree: Tree;
  node: number;
  evaluation: ShownEvaluation;
  host: HostApi;
}

/** The split to draw and work out: the tree's own for its column, else the rival's best. */
function divisionOf(tree: Tree, index: number, rival: Rival | undefined): Division | undefined {
  const { split, gain = 0 } = tree.node(index);
  if (split && (!rival || rival.column === split.column)) {
    const branches = tree.children(index).map((child) => tree.node(child));
    return { split, gain, branches, ratio: sameSplit(split, rival?.split) ? rival?.ratio : undefined };
  }
  return rival?.split && { ...rival, split: rival.split };
}

function StopSection({ model, stop }: { model: Model; stop: Stop }): VNode {
  const { title, detail, remedy } = describeStop(model, stop);
  return (
    <Section title="Why it stopped">
      <p>
        <strong>{title}.</strong> {detail}
      </p>
      {remedy && <p class="muted">{remedy.text}</p>}
    </Section>
  );
}

/** Why a node is as it is, and the ways to overrule it. */
export function NodePanel({ model: saved, tree, node: index, evaluation, host }: Props): VNode {
  const node = useMemo(() => tree.node(index), [tree, index]);
  const path = useMemo(() => tree.pathOf(index), [tree, index]);
  const [choice, setChoice] = useState<{ node: TreeNode; rival: Rival }>();
  const [levels, setLevels] = useState<Levels>({});
  const model = useMemo(() => withLevels(saved, levels), [saved, levels]);
  const picked = choice?.node === node ? choice.rival : undefined;
  const division = divisionOf(tree, index, picked);
  const form = useSplitForm({ model, node, path, host, rival: picked });

  async function inspect(ticket: Ticket): ReturnType<HostApi['inspect']> {
    const answer = await host.inspect(path, ticket);
    const rivals = answer.status === 'ok' ? answer.value.rivals : [];
    const rival = rivals.find(({ column }) => column === node.split?.column) ?? rivals.at(0);
    if (answer.status === 'ok') setLevels(answer.value.levels);
    setChoice(rival && { node, rival });
    return answer;
  }

  function pick(rival: Rival): void {
    setChoice({ node, rival });
    document.querySelector('.p-detail h4')?.scrollIntoView({ block: 'nearest' });
  }

  const search = (report: NodeReport): VNode => (
    <>
      <p>{verdictOf(model, tree, index, report)}</p>
      <RivalList model={model} report={report} inUse={node.split} picked={picked} onPick={pick} />
      {picked && <ColumnDetail {...{ model, path, host, division, form }} rival={picked} />}
    </>
  );

  return (
    <Panel>
      <RuleSection {...{ model, tree, index, host }} heldOut={evaluation.heldOut?.[index]} />
      {!node.split && (
        <Fold title="Name and decision">
          <SegmentEditor model={saved} leaf={index} host={host} />
        </Fold>
      )}
      {node.stop && <StopSection model={model} stop={node.stop} />}
      <ReshapeButtons node={node} path={path} host={host} />
      <Fold title="Rows">
        <RowsOfNode model={saved} {...{ tree, path, host }} node={index} />
      </Fold>
      {isDivisible(node) && (
        <Section title={node.split ? 'Why this split' : 'If it were split'}>
          <FromHost host={host} ask={inspect} about={[saved, node]} waiting="Searching the columns…">
            {search}
          </FromHost>
        </Section>
      )}
      {node.split && <BranchEdits model={saved} split={node.split} {...{ path, host }} key={index} />}
      <Fold title="Arithmetic">
        <ArithmeticSteps model={model} node={node} division={division} />
      </Fold>
      {form.form}
    </Panel>
  );
}
