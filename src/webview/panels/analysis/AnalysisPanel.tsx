import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Model } from '../../../model/model';
import type { Analysis, Finding, Findings, RowPick } from '../../../present/analyses/analysis';
import { findingsOf } from '../../../present/analyses/wordsFor';
import { formatCount, formatPercent } from '../../../present/numbers';
import type { HostApi, ListedRows } from '../../../present/protocol';
import { conditionsTo } from '../../../present/rule';
import { IconButton } from '../../Icon';
import { Meter } from '../charts/Meter';
import { Panel, Section } from '../controls';
import { RowTable } from '../host/RowTable';
import { useShortList } from '../longLists';

interface Props {
  model: Model;
  analysis: Analysis;
  host: HostApi;
  /** The node that is selected in the picture, if any. */
  selected?: number;
  onSelect: (node: number) => void;
  onClose: () => void;
}

const LISTED = 8;

/** A list of rules or sentences would be heavy in bold. */
function isLong({ title }: Finding): boolean {
  return title.length > 40;
}

/** What an analysis found. It stands where the side panel does, whenever that is closed. */
export function AnalysisPanel(props: Props): VNode {
  const findings = useMemo(() => findingsOf(props.model, props.analysis), [props.analysis]);
  return (
    <aside
      class="view-side"
      aria-label={findings.name}
      onKeyDown={({ key }) => key === 'Escape' && props.onClose()}
    >
      <div class="view-tabs">
        <h2 class="view-side-title">{findings.name}</h2>
        <IconButton icon="close" label="Close this analysis" onClick={props.onClose} />
      </div>
      <div class="view-side-body" tabIndex={0} key={findings}>
        <FindingLists {...props} findings={findings} />
      </div>
    </aside>
  );
}

/** Each finding opens on its rows, and selects its node in the picture. */
function FindingLists({
  findings: { verdict, variation, lists, notes },
  ...props
}: Props & { findings: Findings }): VNode {
  const { host, selected } = props;
  const [opened, setOpened] = useState<Finding>();
  // The picture leads as well: a node that is selected there opens its finding, or else its own rows.
  const isCurrent = opened && (opened.node ?? selected) === selected;
  const open = isCurrent
    ? opened
    : lists
        .flatMap(({ findings }) => findings)
        .find(({ node }) => selected !== undefined && node === selected);
  const [closed, setClosed] = useState<Finding>();
  const toggle = (finding: Finding): void => {
    const isOpen = finding === open && finding !== closed;
    setClosed(isOpen ? finding : undefined);
    setOpened(finding);
    if (!isOpen && finding.node !== undefined) props.onSelect(finding.node);
  };
  return (
    <Panel>
      <div class="p-section">
        <p role="status">{verdict}</p>
        {variation && (
          <button class="link p-more" onClick={() => host.varyAnalysis()}>
            {variation}
          </button>
        )}
      </div>
      {selected !== undefined && !open && (
        <Section title="Rows at the selected node">
          <PickedRows {...props} pick={{ node: selected }} />
        </Section>
      )}
      {lists.map((list) => (
        <FindingList
          key={list.title}
          {...props}
          list={list}
          open={open === closed ? undefined : open}
          onToggle={toggle}
        />
      ))}
      {notes.length > 0 && (
        <div class="p-section muted p-small">
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </div>
      )}
    </Panel>
  );
}

interface ListProps extends Props {
  list: Findings['lists'][number];
  open?: Finding;
  onToggle: (finding: Finding) => void;
}

function FindingList({ list: { title, findings, total }, open, onToggle, ...props }: ListProps): VNode {
  const { shown, more } = useShortList(findings, Math.max(LISTED, open ? findings.indexOf(open) + 1 : 0));
  return (
    <Section title={title}>
      <ul class="p-findings">
        {shown.map((finding, at) => (
          <li key={at}>
            <button class="p-finding" aria-expanded={finding === open} onClick={() => onToggle(finding)}>
              <span class="p-finding-head">
                <span class={findings.some(isLong) ? undefined : 'p-name'}>{finding.title}</span>
                {finding.alarm && <span class="p-tag p-alarm">{finding.alarm}</span>}
                {finding.figure && <span class="p-figure">{finding.figure}</span>}
              </span>
              <span class="muted p-small">{finding.detail}</span>
            </button>
            {finding === open && <Opened {...props} finding={finding} />}
          </li>
        ))}
      </ul>
      {more}
      {shown.length === findings.length && total > shown.length && (
        <p class="muted p-small">And {formatCount(total - shown.length)} more.</p>
      )}
    </Section>
  );
}

function Opened({ finding: { bars = [], rows }, ...props }: Props & { finding: Finding }): VNode {
  const [pick, setPick] = useState(rows);
  const most = Math.max(...bars.flatMap(({ before, after }) => [before, after]));
  return (
    <div
      class="p-detail"
      ref={(element) => element?.parentElement?.firstElementChild?.scrollIntoView({ block: 'nearest' })}
    >
      {bars.length > 0 && (
        <div class="p-shifts" role="group" aria-label="Shares of the rows, in training and now">
          {bars.map(({ label, before, after, rows: own }, at) => (
            <button
              key={at}
              aria-pressed={JSON.stringify(own) === JSON.stringify(pick)}
              onClick={() => setPick(own)}
            >
              <span class="p-clip" title={label}>
                {label}
              </span>
              <span>
                <Meter segments={[{ share: before / most, colour: 'var(--p-soft)', title: 'In training' }]} />
                <Meter segments={[{ share: after / most, title: 'Now' }]} />
              </span>
              <span class="p-figure">
                {formatPercent(before)} → {formatPercent(after)}
              </span>
            </button>
          ))}
        </div>
      )}
      {pick && 'part' in pick && pick.part === 'strangers' && <h4>Rows unlike any in training</h4>}
      {pick && <PickedRows {...props} pick={pick} />}
    </div>
  );
}

function PickedRows({ model, analysis, host, pick }: Props & { pick: RowPick }): VNode {
  const [tree] = model.trees;
  const selection = useMemo(
    (): ListedRows =>
      analysis.link === undefined
        ? { kind: 'node', path: tree.pathOf('node' in pick ? pick.node : 0), onlyWrong: false }
        : { kind: 'analysed', link: analysis.link, pick },
    [analysis, JSON.stringify(pick)],
  );
  const columns = 'column' in pick ? [pick] : 'node' in pick ? conditionsTo(tree, pick.node) : [];
  const leading = columns.map(({ column }) => model.columns[column].name);
  return (
    <RowTable
      {...{ model, selection, host }}
      leading={analysis.kind === 'errors' ? [analysis.judging.actual, ...leading] : leading}
    />
  );
}
