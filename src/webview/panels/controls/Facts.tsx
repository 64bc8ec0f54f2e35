import type { VNode } from 'preact';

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
