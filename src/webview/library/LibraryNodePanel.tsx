import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { ColumnPicture, Rival } from '../../explain/types';
import { withLevels, type Model } from '../../model/model';
import type { HeldOut } from '../../model/node';
import type { NodePath, Tree } from '../../model/tree';
import type { HostApi } from '../../present/protocol';
import { ClassLegend } from '../panels/charts/classCounts';
import { Panel, Section } from '../panels/controls';
import { FromHost } from '../panels/host/FromHost';
import { CategoryBars } from '../panels/node/BarRows';
import { classTotals } from '../panels/node/bins';
import { NumberPicture } from '../panels/node/NumberPicture';
import { RivalList } from '../panels/node/RivalList';
import { RowsOfNode } from '../panels/node/RowsOfNode';
import { RuleSection } from '../panels/node/RuleSection';

/** Which tree of which model a view shows. */
export interface Membership {
  index: number;
  /** The whole model's task and columns, by which its rows are told apart. */
  whole: Model;
}

interface Props {
  model: Model;
  tree: Tree;
  node: number;
  evaluation: { heldOut?: HeldOut[] };
  host: HostApi;
  member: Membership;
}

/** A node of a tree that we did not train: its rule and, from attached data, its rows. */
export function LibraryNodePanel({ model, tree, node, evaluation, host, member }: Props): VNode {
  const { index, whole } = member;
  const path = useMemo(() => tree.pathOf(node), [tree, node]);
  const { split, gain = 0 } = tree.node(node);
  const [choice, setChoice] = useState<{ path: NodePath; rival: Rival }>();
  const picked = choice?.path === path ? choice.rival : undefined;
  const column = picked?.column ?? split?.column;
  const division =
    split && column === split.column
      ? { split, gain, branches: tree.children(node).map((child) => tree.node(child)) }
      : picked?.split && { ...picked, split: picked.split };
  const hasRows = tree.stats.samples[node] > 0;
  const draw = (picture: ColumnPicture): VNode =>
    picture.kind === 'categories' ? (
      <CategoryBars model={whole} picture={picture} division={division} />
    ) : (
      <>
        <NumberPicture
          model={whole}
          picture={{ ...picture, curve: [] }}
          division={division}
          typed={undefined}
          onPickCut={() => undefined}
        />
        {whole.task === 'classification' && <ClassLegend model={whole} counts={classTotals(picture)} />}
      </>
    );
  return (
    <Panel>
      <RuleSection {...{ model, tree, host }} index={node} heldOut={evaluation.heldOut?.[node]} />
      {!model.origin ? null : !model.origin.attached ? (
        <Section title="Rows">
          <p class="muted">
            The model’s file holds no rows. Attach a CSV to see the rows that come here, and their histogram.
          </p>
          <div class="p-buttons">
            <button class="secondary" onClick={() => host.run('attachData')}>
              Attach data…
            </button>
          </div>
        </Section>
      ) : (
        <>
          {!whole.combine && hasRows && (
            <Section title="Splits on the attached rows">
              <FromHost
                host={host}
                ask={(ticket) => host.inspect(path, ticket)}
                about={[tree, node]}
                waiting="Searching the columns…"
              >
                {(report) => (
                  <RivalList
                    {...{ report, picked }}
                    model={withLevels(whole, report.levels)}
                    inUse={split}
                    onPick={(rival) => setChoice({ path, rival })}
                  />
                )}
              </FromHost>
            </Section>
          )}
          {column !== undefined && hasRows && (
            <Section title={model.columns[column].name}>
              <FromHost
                host={host}
                ask={() => host.memberPicture(index, path, column)}
                about={[tree, node, column]}
                waiting="Drawing the column…"
              >
                {draw}
              </FromHost>
            </Section>
          )}
          <Section title="Rows">
            <RowsOfNode {...{ tree, node, path, host }} model={whole} member={index} />
          </Section>
        </>
      )}
    </Panel>
  );
}
