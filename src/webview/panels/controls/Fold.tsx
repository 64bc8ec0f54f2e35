import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';

interface Props {
  title: string;
  children: ComponentChildren;
}

/** A section that starts folded, and costs nothing until it is opened. */
export function Fold({ title, children }: Props): VNode {
  const [open, setOpen] = useState(false);
  return (
    <section class="p-section" aria-label={title}>
      <h3>
        <button class="p-fold" aria-expanded={open} onClick={() => setOpen(!open)}>
          {title}
        </button>
      </h3>
      {open && children}
    </section>
  );
}
