import { useMemo } from 'preact/hooks';
import type { Analysis, Overlay } from '../../present/analyses/analysis';
import { overlayOf, reworded } from '../../present/analyses/wordsFor';
import type { Draw } from '../../present/picture/mermaidSvg';
import type { SceneSource } from '../../present/picture/scene';

/** The same picture in an analysis's colours and words, if there is one. */
export function useOverlay(
  source: SceneSource,
  draw: Draw,
  analysis: Analysis | undefined,
): { source: SceneSource; draw: Draw; overlay?: Overlay } {
  const { model, tree } = source;
  const isAnalysed = analysis && tree === model.trees[0];
  const overlay = useMemo(() => (isAnalysed ? overlayOf(model, analysis) : undefined), [analysis, tree]);
  return useMemo(() => {
    if (!overlay) return { source, draw };
    return {
      source: { ...source, colouring: overlay.colouring, heldOut: undefined },
      draw: (boxes) => draw(boxes.map((box) => reworded(box, overlay))),
      overlay,
    };
  }, [source, overlay]);
}
