import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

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

interface SectionProps {
  title: string;
  /** Goes at the end of the heading's line. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, aside, children }: SectionProps): VNode {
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

interface FoldProps {
  title: string;
  children: ComponentChildren;
}

/** A section that starts folded, and costs nothing until it is opened. */
export function Fold({ title, children }: FoldProps): VNode {
  const [open, setOpen] = useState(false);
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    if (open) section.current?.scrollIntoView({ block: 'nearest' });
  }, [open]);
  return (
    <section class="p-section" aria-label={title} ref={section}>
      <h3>
        <button class="p-fold" aria-expanded={open} onClick={() => setOpen(!open)}>
          {title}
        </button>
      </h3>
      {open && children}
    </section>
  );
}

/** A line of small print that breaks between its facts, and not inside one. */
export function Facts({ facts }: { facts: readonly (string | false | undefined)[] }): VNode {
  const known = facts.filter(Boolean);
  return (
    <span class="p-facts p-small muted">
      {known.map((fact, at) => (
        <span key={at}>
          {fact}
          {at < known.length - 1 && ' · '}
        </span>
      ))}
    </span>
  );
}

interface ChoiceProps<Value extends string> {
  label: string;
  value: Value;
  choices: readonly (readonly [Value, string])[];
  onChange: (value: Value) => void;
}

export function Choice<Value extends string>({ label, value, choices, onChange }: ChoiceProps<Value>): VNode {
  return (
    <select
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value as Value)}
    >
      {choices.map(([choice, words]) => (
        <option key={choice} value={choice}>
          {words}
        </option>
      ))}
    </select>
  );
}
