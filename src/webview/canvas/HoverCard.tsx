import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { sum } from '../../base/arrays';
import { classesOf } from '../../model/model';
import { conditionInto, describeCondition, questionOf } from '../../present/conditions';
import { nodeFacts } from '../../present/facts';
import { countOf, formatCount, formatPercent } from '../../present/numbers';
import { classColour } from '../../present/palette';
import type { Box, SceneSource } from '../../present/picture/scene';
import type { Extent, Rect } from '../../present/picture/tidyLayout';
import { describeStop } from '../../present/stop';
import { commonestClasses } from '../panels/charts/classCounts';

export const CARD_ID = 'hover-card';

const GAP = 10;
const MOST_CLASSES = 8;

interface HoverCardProps {
  source: SceneSource;
  box: Box;
  /** The node's place on the canvas, and the canvas's size. */
  beside: Rect;
  room: Extent;
}

/** To the right of the node, else to its left, else under or over it: never on it. */
function position(card: Extent, node: Rect, room: Extent): [number, number] {
  const within = (start: number, length: number, limit: number): number =>
    Math.max(4, Math.min(start, limit - length - 4));
  const [right, left] = [node.x + node.width + GAP, node.x - GAP - card.width];
  const level = within(node.y, card.height, room.height);
  if (right + card.width <= room.width) return [right, level];
  if (left >= 0) return [left, level];
  const [under, over] = [node.y + node.height + GAP, node.y - GAP - card.height];
  const y = under + card.height <= room.height || over < 0 ? under : over;
  return [within(node.x + (node.width - card.width) / 2, card.width, room.width), y];
}

export function HoverCard({ source, box, beside, room }: HoverCardProps): JSX.Element {
  const { model, tree } = source;
  const { split, stop, note } = tree.node(box.node);
  const edited = note?.edited;
  const condition = conditionInto(tree, box.node);
  const card = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!card.current) return;
    const [x, y] = position(card.current.getBoundingClientRect(), beside, room);
    card.current.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  });
  const notes = [
    stop && `Why it stopped: ${describeStop(model, stop).title}`,
    box.holds && `Folded: ${box.holds} in ${countOf(tree.end[box.node] - box.node - 1, 'node')} below`,
    edited && 'Edited by hand',
  ].filter(Boolean);
  return (
    <div class="tip" role="tooltip" id={CARD_ID} ref={card}>
      <div class="tip-part">
        <strong>{split ? questionOf(model, split) : box.title}</strong>
        {condition && <div class="muted">where {describeCondition(model, condition)}</div>}
      </div>
      <table class="tip-part tip-facts">
        <tbody>
          {nodeFacts(model, tree, box.node, source.heldOut?.[box.node]).map(([name, value]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{value}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {model.task === 'classification' && <ClassCounts source={source} node={box.node} />}
      {notes.length > 0 && (
        <div class="tip-part muted">
          {notes.map((note) => (
            <div key={note}>{note}</div>
          ))}
        </div>
      )}
    </div>
  );
}

function ClassCounts({ source: { model, tree }, node }: { source: SceneSource; node: number }): JSX.Element {
  const { counts = [], samples, weights, weight } = tree.node(node);
  const labels = classesOf(model);
  const listed = counts.length > MOST_CLASSES ? commonestClasses(counts) : [...counts.keys()];
  const others = listed.length > MOST_CLASSES + 1 ? listed.splice(MOST_CLASSES) : [];
  const cells = (indices: number[], amounts: readonly number[], total = 0): JSX.Element => {
    const amount = sum(indices.map((index) => amounts[index]));
    return (
      <>
        <td>{formatCount(amount)}</td>
        <td class="muted">{formatPercent(total > 0 ? amount / total : 0)}</td>
      </>
    );
  };
  const row = (indices: number[], label: string, colour?: string): JSX.Element => (
    <tr key={indices[0]}>
      <th scope="row">
        <span class="swatch" style={{ background: colour }} /> {label}
      </th>
      {cells(indices, counts, samples)}
      {weights && cells(indices, weights, weight)}
    </tr>
  );
  return (
    <table class="tip-part tip-classes">
      {weights && (
        <thead class="muted">
          <tr>
            <td />
            <th colSpan={2}>Rows</th>
            <th colSpan={2}>Weight</th>
          </tr>
        </thead>
      )}
      <tbody>
        {listed.map((index) => row([index], labels[index], classColour(index)))}
        {others.length > 0 && row(others, `${others.length} other classes`)}
      </tbody>
    </table>
  );
}
