import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { sum } from '../../base/arrays';
import { sameSplit } from '../../model/node';
import { conditionInto, describeCondition, questionOf } from '../../present/conditions';
import { classTitle, commonestClasses } from '../../present/explain';
import { nodeFacts } from '../../present/facts';
import { countOf, formatCount, formatFigure, formatPercent } from '../../present/numbers';
import { classColour } from '../../present/palette';
import type { Drawing, PlacedBox } from '../../present/picture/mermaidSvg';
import type { SceneSource } from '../../present/picture/scene';
import type { Extent } from '../../present/picture/tidyLayout';
import type { HostApi } from '../../present/protocol';
import { describeStop } from '../../present/stop';
import { useAnswer } from '../panels/host/useAnswer';
import { onCanvas, type Camera } from './camera';
import { leader, obstaclesOf, placeCard } from './cardPlace';

export const CARD_ID = 'hover-card';

const MOST_CLASSES = 8;

interface HoverCardProps {
  source: SceneSource;
  box: PlacedBox;
  host?: HostApi;
  drawing: Drawing;
  camera: Camera;
  room: Extent;
}

/** What C4.5 chose the split by. It rests on the rows' values, so only the training file can tell. */
function useGainRatio({ model, tree }: SceneSource, node: number, host?: HostApi): string | undefined {
  const split = tree.split(node);
  const asked = split && model.training?.settings.algorithm === 'c45' ? host : undefined;
  const { answer } = useAnswer(asked, (ticket) => (asked as HostApi).inspect(tree.pathOf(node), ticket), [
    tree,
    node,
  ]);
  if (!asked) return undefined;
  if (answer?.status !== 'ok') return answer ? 'needs the training file' : '…';
  const ratio = answer.value.rivals.find((rival) => sameSplit(rival.split, split))?.ratio;
  return ratio && formatFigure(ratio.gainRatio);
}

export function HoverCard({ source, box, host, drawing, camera, room }: HoverCardProps): JSX.Element {
  const { model, tree } = source;
  const { split, stop, note } = tree.node(box.node);
  const edited = note?.edited;
  const condition = conditionInto(tree, box.node);
  const card = useRef<HTMLDivElement>(null);
  const line = useRef<SVGPathElement>(null);
  useLayoutEffect(() => {
    if (!card.current) return;
    const { width, height } = card.current.getBoundingClientRect();
    const { x, y } = placeCard({ width, height }, obstaclesOf(box, drawing, camera), room);
    card.current.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
    const ends = leader(onCanvas(camera, box.rect), { x, y, width, height });
    line.current?.setAttribute('d', `M${ends.map((end) => `${end.x},${end.y}`).join('L')}`);
  });
  const facts = nodeFacts(model, tree, box.node, source.heldOut?.[box.node]);
  const ratio = useGainRatio(source, box.node, host);
  if (ratio) facts.splice(facts.findIndex(([name]) => name === 'Gain') + 1, 0, ['Gain ratio', ratio]);
  const notes = [
    stop && `Why it stopped: ${describeStop(model, stop).title}`,
    box.holds && `Folded: ${box.holds} in ${countOf(tree.end[box.node] - box.node - 1, 'node')} below`,
    edited && 'Edited by hand',
  ].filter(Boolean);
  return (
    <>
      <svg class="tip-leader" aria-hidden="true">
        <path ref={line} />
      </svg>
      <div class="tip" role="tooltip" id={CARD_ID} ref={card}>
        <div class="tip-part">
          <strong>{split ? questionOf(model, split) : box.title}</strong>
          {condition && <div class="muted">where {describeCondition(model, condition)}</div>}
        </div>
        <table class="tip-part tip-facts">
          <tbody>
            {facts.map(([name, value]) => (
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
    </>
  );
}

function ClassCounts({ source: { model, tree }, node }: { source: SceneSource; node: number }): JSX.Element {
  // scikit-learn keeps only the classes' weights, where rows have any.
  const { counts, samples, weights, weight } = tree.node(node);
  const known = counts ?? weights ?? [];
  const listed = known.length > MOST_CLASSES ? commonestClasses(known) : [...known.keys()];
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
      {counts && cells(indices, counts, samples)}
      {weights && cells(indices, weights, weight)}
    </tr>
  );
  return (
    <table class="tip-part tip-classes">
      {weights && (
        <thead class="muted">
          <tr>
            <td />
            {counts && <th colSpan={2}>Rows</th>}
            <th colSpan={2}>Weight</th>
          </tr>
        </thead>
      )}
      <tbody>
        {listed.map((index) => row([index], classTitle(model, index), classColour(index)))}
        {others.length > 0 && row(others, `${others.length} other classes`)}
      </tbody>
    </table>
  );
}
