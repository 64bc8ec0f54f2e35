import type { Model } from '../../model/model';
import { NEUTRAL_COLOUR } from '../palette';
import type { Box } from '../picture/scene';
import type { Analysis, AnalysisOf, Findings, Overlay } from './analysis';
import { diffFindings, diffOverlay } from './diffWords';
import { driftFindings, driftOverlay } from './driftWords';
import { errorFindings, errorOverlay } from './errorWords';
import { importanceFindings, importanceOverlay, stabilityFindings, stabilityOverlay } from './luckWords';

interface Presenter<Found> {
  findings(model: Model, analysis: Found): Findings;
  overlay(model: Model, analysis: Found): Overlay | undefined;
}

const PRESENTERS: { [Kind in Analysis['kind']]: Presenter<AnalysisOf<Kind>> } = {
  errors: { findings: errorFindings, overlay: errorOverlay },
  drift: { findings: driftFindings, overlay: driftOverlay },
  diff: { findings: diffFindings, overlay: diffOverlay },
  stability: { findings: stabilityFindings, overlay: stabilityOverlay },
  importance: { findings: importanceFindings, overlay: importanceOverlay },
};

export function findingsOf(model: Model, analysis: Analysis): Findings {
  return (PRESENTERS[analysis.kind] as Presenter<Analysis>).findings(model, analysis);
}

/** Undefined if the analysis has nothing to say of the nodes. */
export function overlayOf(model: Model, analysis: Analysis): Overlay | undefined {
  return (PRESENTERS[analysis.kind] as Presenter<Analysis>).overlay(model, analysis);
}

/** A node's box in an overlay's words. */
export function reworded(box: Box, { leafTitle, linesAt }: Overlay): Box {
  if (box.kind === 'more' || box.kind === 'above') return box;
  return {
    ...box,
    title: (box.kind === 'leaf' && leafTitle?.(box.node)) || box.title,
    lead: undefined,
    details: linesAt(box.node),
    tint: box.tint === NEUTRAL_COLOUR ? undefined : box.tint,
  };
}
