import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/** A side panel's frame. A row opens its CSV beside the tree, which moves the panel: the row stays in sight. */
export function Panel({ children }: { children: ComponentChildren }): VNode {
  const clicked = useRef<Element>(undefined);
  useEffect(() => {
    const keepInSight = (): void => clicked.current?.scrollIntoView({ block: 'nearest' });
    window.addEventListener('resize', keepInSight);
    return () => window.removeEventListener('resize', keepInSight);
  }, []);
  return (
    <div
      class="p-panel"
      onClickCapture={({ target }) => (clicked.current = (target as Element).closest('tr') ?? undefined)}
      onWheel={() => (clicked.current = undefined)}
    >
      {children}
    </div>
  );
}
