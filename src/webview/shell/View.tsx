import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { focusOf } from '../../model/answer';
import type { Model } from '../../model/model';
import type { NodePath, Tree } from '../../model/tree';
import type { Analysis } from '../../present/analyses/analysis';
import type { Draw } from '../../present/picture/mermaidSvg';
import { sceneSource } from '../../present/picture/scene';
import type { Extent } from '../../present/picture/tidyLayout';
import { nearestNode } from '../../present/place';
import type { HostApi, TrainingFrame } from '../../present/protocol';
import type { Visible } from '../../present/visible';
import type { Found } from '../canvas/boxStates';
import { Canvas } from '../canvas/Canvas';
import { usePlace } from '../canvas/usePlace';
import { IconButton } from '../Icon';
import type { Membership } from '../library/LibraryNodePanel';
import { shapeOf, type Memory } from '../memory';
import { AnalysisPanel } from '../panels/analysis/AnalysisPanel';
import { withoutColumn } from '../panels/columns/draft';
import { latestKey, useEvaluation } from '../panels/evaluation/useEvaluation';
import { Breadcrumb } from './Breadcrumb';
import { Footer } from './Footer';
import { Header } from './Header';
import { isFindKey, Search } from './Search';
import { SidePanel, tabsFor } from './SidePanel';
import { SizeSlider } from './SizeSlider';
import { Summary } from './Summary';
import { MOST_UNFOLDED, useEmphasis } from './useEmphasis';
import { useOverlay } from './useOverlay';
import { firstWarning, WarningStrip } from './WarningStrip';

export interface Loaded {
  model: Model;
  tree: Tree;
}

export interface ViewProps {
  document: Loaded;
  highlight: NodePath[];
  training: (TrainingFrame & Loaded) | null;
  notice?: { text: string; hide: () => void };
  analysis?: Analysis;
  /** For a tree that we did not train. */
  member?: Membership;
  host: HostApi;
  draw: Draw;
  memory: Memory;
  onVisible: (nodes: Visible) => void;
}

/** About what the lines above and below the tree take. */
const CHROME_HEIGHT = 90;

function room(): Extent {
  return { width: window.innerWidth, height: window.innerHeight - CHROME_HEIGHT };
}

function focusTree(): void {
  document
    .querySelector<SVGElement>('.tree-box[tabindex="0"]:not(.tree-above)')
    ?.focus({ preventScroll: true });
}

export function View({ document: saved, training, host, draw, memory, ...props }: ViewProps): JSX.Element {
  const [recalled] = useState(() => memory.recall(saved.tree));
  const [tab, setTab] = useState(
    props.member?.whole.combine && recalled.tab !== 'Node' ? undefined : recalled.tab,
  );
  const [byError, setByError] = useState(recalled.byError ?? false);
  const [dismissed, setDismissed] = useState(recalled.dismissed);
  const [searches, setSearches] = useState(0);
  const [found, setFound] = useState<Found>();
  const [sizing, setSizing] = useState(false);
  const [preview, setPreview] = useState<Model>();

  const model = training?.model ?? preview ?? saved.model;
  const [tree] = model.trees;
  const isSaved = tree === saved.tree;
  const member = props.member ?? (saved.model.training ? undefined : { index: 0, whole: saved.model });
  const evaluation = useEvaluation(saved.model);
  const unsought = useMemo(
    () =>
      sceneSource(model, tree, {
        heldOut: (isSaved && evaluation.heldOut) || null,
        byError,
        growing: training !== null,
      }),
    [model, tree, evaluation, byError],
  );
  const analysis = isSaved ? props.analysis : undefined;
  const { overlay, ...picture } = useOverlay(unsought, draw, analysis);
  const source = useMemo(() => ({ ...picture.source, sought: found?.text }), [picture.source, found?.text]);
  const explorer = usePlace(source, picture.draw, room, recalled.place);
  const { visible, selected } = explorer;
  const [emphasis, clearLights] = useEmphasis(explorer, props.highlight, training, found, overlay?.isFaded);

  useLayoutEffect(() => props.onVisible(isSaved ? visible : saved.tree.indices()), [visible, saved]);
  useEffect(() => memory.keep({ shape: shapeOf(tree), place: { visible, selected } }), [visible, selected]);
  useEffect(() => memory.keep({ tab, byError, dismissed }), [tab, byError, dismissed]);
  useEffect(() => {
    const evaluated = latestKey(saved.model);
    if (evaluated && evaluated !== (memory.recall(tree).evaluated ?? evaluated)) setTab('Evaluation');
    memory.keep({ evaluated });
  }, [saved]);
  useLayoutEffect(() => {
    if (props.analysis) setTab(undefined);
    if (overlay?.marked.length) explorer.show(overlay.marked.slice(0, MOST_UNFOLDED));
  }, [props.analysis]);
  const search = (): void => setSearches((count) => count + 1);
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (isFindKey(event)) search();
    };
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, []);

  const closing = (close: () => void) => (): void => {
    close();
    focusTree();
  };
  const onEscape = (): void => {
    if (emphasis.lit) clearLights();
    else if (tab) setTab(undefined);
    else explorer.select(undefined);
  };
  const warning = training ? undefined : firstWarning(model);
  const leak = warning?.code === 'leakage' ? warning.column : undefined;
  return (
    <div class="view">
      <Header
        {...{ tab, sizing }}
        hasRates={focusOf(model) !== undefined}
        growing={training !== null}
        tabs={tabsFor(member)}
        onAttach={model.origin && !model.origin.attached ? () => host.run('attachData') : undefined}
        onTab={setTab}
        onSearch={search}
        onSize={() => setSizing(!sizing)}
        onRetrain={() => host.retrain({})}
      >
        <Summary model={model} tree={tree} scored={isSaved} />
      </Header>
      {props.notice && (
        <section class="view-strip" role="status">
          <span class="view-clipped">{props.notice.text}</span>
          <IconButton icon="close" label="Hide this message" onClick={closing(props.notice.hide)} />
        </section>
      )}
      {warning && warning.message !== dismissed && (
        <WarningStrip
          message={warning.message}
          others={model.warnings.length - 1}
          onLeaveOut={
            leak === undefined || member ? undefined : () => host.retrain(withoutColumn(model, leak))
          }
          onMore={() => setTab('Notes')}
          onDismiss={closing(() => setDismissed(warning.message))}
        />
      )}
      {training && (
        <section class="view-strip view-caption" aria-label="Training step" aria-live="polite">
          {training.caption}
        </section>
      )}
      {sizing && !training && (
        <SizeSlider
          host={host}
          model={saved.model}
          leaves={tree.leaves[0]}
          onPreview={setPreview}
          onClose={closing(() => setSizing(false))}
        />
      )}
      <div class="view-body">
        <main class="view-main">
          <Canvas
            {...{ source, explorer, emphasis, onEscape }}
            host={isSaved ? host : undefined}
            savedCamera={recalled.camera}
            onCamera={(camera) => memory.keep({ camera })}
            onOpen={() => ((analysis && !tab) || tab === 'Segments' ? undefined : setTab('Node'))}
          >
            {selected ? <Breadcrumb {...{ model, tree }} node={selected} onSelect={explorer.select} /> : null}
            {searches > 0 && (
              <Search
                {...{ model, tree }}
                asked={searches}
                onFound={setFound}
                onSelect={(node) => explorer.select(node, true)}
                onClose={closing(() => setSearches(0))}
              />
            )}
            {emphasis.lit && (
              <button class="secondary view-unlight" onClick={closing(clearLights)}>
                Clear highlight
              </button>
            )}
          </Canvas>
          <Footer
            {...{ source, byError }}
            onByError={setByError}
            onFocus={
              isSaved && !member?.whole.combine
                ? (focus) => void host.edit({ kind: 'focus', focus })
                : undefined
            }
            onNotes={isSaved ? () => setTab('Notes') : undefined}
          />
        </main>
        {analysis && !tab && (
          <AnalysisPanel
            {...{ model, analysis, host, selected }}
            onSelect={explorer.select}
            onClose={closing(() => host.closeAnalysis())}
          />
        )}
        {tab && !training && (
          <SidePanel
            memory={memory}
            member={member}
            {...{ ...saved, tab, evaluation, host }}
            node={nearestNode(saved.tree, tree.pathOf(selected ?? 0))}
            paused={!isSaved}
            onNode={(node) => {
              explorer.select(node);
              setTab('Node');
              requestAnimationFrame(focusTree);
            }}
            onSelect={(node) => explorer.select(node, true)}
            onTab={setTab}
            onClose={closing(() => setTab(undefined))}
          />
        )}
      </div>
    </div>
  );
}
