import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { boxId, type Box, type SceneSource } from '../../present/picture/scene';
import { neighbourNode, type Direction } from '../../present/place';
import type { HostApi } from '../../present/protocol';
import { IconButton } from '../Icon';
import { applyStates, boxAt, boxElement, isNode, type Emphasis } from './boxStates';
import { bringIntoSight, shareInSight, zoomOn, type Camera } from './camera';
import { CARD_ID, HoverCard } from './HoverCard';
import { extentOf, fitDrawing, useCamera } from './useCamera';
import { useGestures } from './useGestures';
import type { Explorer } from './usePlace';

interface CanvasProps {
  source: SceneSource;
  explorer: Explorer;
  emphasis?: Emphasis;
  savedCamera?: Camera;
  /** The canvas is part of a page that scrolls. */
  inPage?: boolean;
  /** Absent where the training file cannot be asked about this tree. */
  host?: HostApi;
  onCamera?: (camera: Camera) => void;
  /** A node was clicked, or Enter was pressed on it. */
  onOpen?: () => void;
  onEscape?: () => void;
  children?: ComponentChildren;
}

const ZOOM_STEP = 1.25;
const ARROWS = new Map<string, Direction>([
  ['ArrowUp', 'up'],
  ['ArrowDown', 'down'],
  ['ArrowLeft', 'left'],
  ['ArrowRight', 'right'],
]);

/** The drawn tree, with its pointer and keyboard use. */
export function Canvas(props: CanvasProps): JSX.Element {
  const { source, explorer, emphasis = {}, inPage = false } = props;
  const { drawing, tree, selected } = explorer;
  const canvas = useRef<HTMLDivElement>(null);
  const svg = useRef<SVGSVGElement>(null);
  const [{ camera, glide }, aim] = useCamera(canvas, explorer, props.savedCamera);
  const { dragged, ...gestures } = useGestures(aim, inPage);
  const [card, setCard] = useState<string>();
  useEffect(() => props.onCamera?.(camera), [camera]);

  // Drawing again replaces the focused element, so whether the tree has the focus is noted beforehand.
  const focused = svg.current?.contains(document.activeElement) && document.hasFocus();
  useLayoutEffect(() => {
    if (svg.current) applyStates(svg.current, explorer, emphasis);
  }, [drawing, selected, props.emphasis]);
  useLayoutEffect(() => {
    const node = selected ?? explorer.move.anchor ?? explorer.visible[0];
    if (focused) boxElement(svg.current, boxId(node))?.focus({ preventScroll: true });
  }, [drawing, selected]);
  useLayoutEffect(() => setCard(undefined), [tree]);
  useLayoutEffect(() => {
    const described = card ? boxElement(svg.current, card) : null;
    described?.setAttribute('aria-describedby', CARD_ID);
    return () => described?.removeAttribute('aria-describedby');
  }, [card, drawing]);

  const zoomBy = (factor: number): void => {
    const size = extentOf(canvas.current);
    const chosen = selected === undefined ? undefined : drawing.boxes.get(boxId(selected));
    const boxes = chosen && shareInSight(camera, chosen.rect, size) > 0 ? [chosen] : drawing.boxes.values();
    const rects = Array.from(boxes, ({ rect }) => rect);
    aim((from) => zoomOn(from, factor, rects, size), true);
  };
  const fitAll = (): void => aim(() => fitDrawing(drawing, extentOf(canvas.current)), true);
  const activate = (box: Box, toggles: boolean): void => {
    setCard(undefined);
    if (box.kind === 'more') explorer.showMore(box.node);
    else if (box.kind === 'above') explorer.showAbove();
    else if (!toggles) {
      explorer.select(box.node);
      props.onOpen?.();
    } else if (tree.split(box.node)) explorer.toggle(box.node);
  };

  const onClick = ({ target }: MouseEvent): void => {
    const box = boxAt(drawing, target);
    if (box && !dragged()) activate(box, (target as Element).closest('.tree-toggle') !== null);
  };
  const onFocusIn = ({ target }: FocusEvent): void => {
    const box = boxAt(drawing, target);
    if (!box || !(target as Element).matches(':focus-visible')) return;
    setCard(box.id);
    if (box.node !== selected)
      aim((from) => bringIntoSight(from, box.withLabel, extentOf(canvas.current)), true);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const box = boxAt(drawing, event.target);
    const direction = ARROWS.get(key);
    const from = box?.node ?? selected;
    if (direction) {
      explorer.select(
        from === undefined ? explorer.visible[0] : (neighbourNode(explorer, from, direction) ?? from),
      );
    } else if (key === 'Home') explorer.select(0);
    else if (box && (key === 'Enter' || key === ' ')) activate(box, key === ' ');
    else if (key === '+' || key === '=') zoomBy(ZOOM_STEP);
    else if (key === '-') zoomBy(1 / ZOOM_STEP);
    // French keyboards have their digits on Shift.
    else if (key === '0' || event.code === 'Digit0') fitAll();
    else if (key !== 'Escape') return;
    else if (card) setCard(undefined);
    else props.onEscape?.();
    event.preventDefault();
  };
  // While nothing has the focus, as in a tree that has just opened, the keys are the tree's.
  useLayoutEffect(() => {
    const onStrayKey = (event: KeyboardEvent): void => {
      if (inPage || event.target !== document.body) return;
      if (ARROWS.has(event.key) || event.key === 'Home') {
        boxElement(svg.current, boxId(selected ?? explorer.visible[0]))?.focus({ preventScroll: true });
      }
      onKeyDown(event);
    };
    window.addEventListener('keydown', onStrayKey);
    return () => window.removeEventListener('keydown', onStrayKey);
  });

  const carded = drawing.boxes.get(card ?? '');
  const whole = explorer.visible.length === tree.size;
  return (
    <div class="tree-canvas" ref={canvas}>
      <div
        class="tree-surface"
        {...gestures}
        {...{ onClick, onKeyDown, onFocusIn }}
        onFocusOut={() => setCard(undefined)}
      >
        <svg
          ref={svg}
          class={glide ? 'tree-picture is-gliding' : 'tree-picture'}
          role="tree"
          aria-label={`Decision tree for ${source.model.columns[source.model.target].name}`}
          width={drawing.width}
          height={drawing.height}
          viewBox={`0 0 ${drawing.width} ${drawing.height}`}
          style={{ transform: `translate(${camera.x}px, ${camera.y}px) scale(${camera.scale})` }}
          onPointerMove={({ target, buttons }) => setCard(buttons ? undefined : boxAt(drawing, target)?.id)}
          onPointerLeave={() => setCard(undefined)}

          dangerouslySetInnerHTML={{ __html: drawing.markup }}
        />
      </div>
      {props.children}
      <div class="tree-tools" role="toolbar" aria-label="Picture">
        {whole || <IconButton icon="unfold" label="Unfold all" onClick={explorer.unfoldAll} />}
        {explorer.canReset && <IconButton icon="fold" label="Fold to an overview" onClick={explorer.reset} />}
        <IconButton icon="minus" label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)} />
        <IconButton icon="plus" label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)} />
        <IconButton icon="fit" label="Fit" onClick={fitAll} />
      </div>
      {carded && isNode(carded) && (
        <HoverCard
          source={source}
          box={carded}
          host={props.host}
          {...{ drawing, camera }}
          room={extentOf(canvas.current)}
        />
      )}
    </div>
  );
}
