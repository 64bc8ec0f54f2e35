import { FONT_SIZE } from '../../present/picture/marks';
import { createDraw, type Draw } from '../../present/picture/mermaidSvg';

/** Mermaid, measuring text in the page's own font. */
export function startDrawing(): Promise<Draw> {
  const { fontFamily } = getComputedStyle(document.body);
  const [title, detail] = [`600 ${FONT_SIZE.title}px`, `${FONT_SIZE.detail}px`].map((font) => {
    const context = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
    context.font = `${font} ${fontFamily}`;
    return context;
  });
  return createDraw((text, isTitle) => (isTitle ? title : detail).measureText(text).width);
}
