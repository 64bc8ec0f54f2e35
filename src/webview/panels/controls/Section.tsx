import type { ComponentChildren, VNode } from 'preact';

interface Props {
  title: string;
  /** Goes at the end of the heading's line. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, aside, children }: Props): VNode {
  return (
    <section class="p-section" aria-label={title}>
      <div class="p-heading">
        <h3>{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}
