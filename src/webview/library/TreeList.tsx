import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Model } from '../../model/model';
import { classTitle } from '../../present/explain';
import { formatShift } from '../../present/libraries/outputs';
import type { Overview } from '../../present/libraries/protocol';
import { formatCount } from '../../present/numbers';
import { Meter } from '../panels/charts/Meter';
import { Choice, Section } from '../panels/controls';
import { useShortList } from '../panels/longLists';

const FIRST_TREES = 30;
const ORDERS = [
  ['order', 'In order'],
  ['influence', 'Most influential first'],
] as const;

export function TreeList({
  model,
  overview,
  onTree,
}: {
  model: Model;
  overview: Overview;
  onTree: (tree: number) => void;
}): VNode {
  const { trees, outputs } = overview;
  const [order, setOrder] = useState<(typeof ORDERS)[number][0]>('order');
  const indices = [...trees.keys()];
  if (order === 'influence') indices.sort((a, b) => trees[b].influence - trees[a].influence);
  const { shown, more } = useShortList(indices, FIRST_TREES);
  const largest = trees.reduce((most, { influence }) => Math.max(most, influence), 0);
  const hasClasses = trees[0].output !== undefined;
  return (
    <Section
      title="Trees"
      aside={<Choice label="Order of the trees" value={order} choices={ORDERS} onChange={setOrder} />}
    >
      <table class="l-trees">
        <thead class="muted">
          <tr>
            <th>Tree</th>
            {hasClasses && <th>For</th>}
            <th>First question</th>
            <th class="l-number">Leaves</th>
            <th class="l-number">Depth</th>
            <th colSpan={2} title="The standard deviation of what it adds">
              Influence
            </th>
          </tr>
        </thead>
        <tbody>
          {shown.map((index) => {
            const { output = 0, question, leaves, depth, influence } = trees[index];
            return (
              <tr key={index} onClick={() => onTree(index)}>
                <th scope="row">
                  <button class="link">Tree {formatCount(index + 1)}</button>
                </th>
                {hasClasses && <td>{classTitle(model, output)}</td>}
                <td>{question}</td>
                <td class="l-number">{formatCount(leaves)}</td>
                <td class="l-number">{depth}</td>
                <td class="l-influence">
                  <Meter segments={[{ share: influence / largest }]} />
                </td>
                <td class="l-number">{formatShift(outputs[0].scale, influence).replace('+', '±')}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {more}
    </Section>
  );
}
