import type { ComponentChildren, JSX } from 'preact';
import { Icon, IconButton } from '../Icon';
import type { TabName } from '../memory';

interface HeaderProps {
  /** The summary line. */
  children: ComponentChildren;
  /** While the debugger grows a tree, there is nothing to edit or evaluate. */
  growing: boolean;
  sizing: boolean;
  /** Whether the nodes show rates, which makes segments worth a button. */
  hasRates: boolean;
  tab?: TabName;
  /** Those that this tree has. Without Columns, it cannot be retrained or resized either. */
  tabs: TabName[];
  onAttach?: () => void;
  onSearch: () => void;
  onSize: () => void;
  onRetrain: () => void;
  onTab: (tab: TabName | undefined) => void;
}

export function Header({ children, growing, sizing, hasRates, tab, tabs, ...on }: HeaderProps): JSX.Element {
  return (
    <header class="view-header">
      {children}
      <div class="view-actions">
        {growing || (
          <>
            {(['Segments', 'Evaluation', 'Columns'] as const)
              .slice(hasRates ? 0 : 1)
              .filter((name) => tabs.includes(name))
              .map((name) => (
                <button
                  key={name}
                  class="view-action"
                  aria-pressed={tab === name}
                  onClick={() => on.onTab(tab === name ? undefined : name)}
                >
                  {name}
                </button>
              ))}
          </>
        )}
        {on.onAttach && (
          <button class="view-action l-attach" onClick={on.onAttach}>
            Attach data…
          </button>
        )}
        {!growing && tabs.includes('Columns') && (
          <>
            <button
              class="view-action"
              title="Make the tree smaller or larger"
              aria-pressed={sizing}
              onClick={on.onSize}
            >
              <Icon name="size" /> Size
            </button>
            <IconButton icon="retrain" label="Retrain" onClick={on.onRetrain} />
          </>
        )}
        <IconButton icon="search" label="Find in tree" onClick={on.onSearch} />
      </div>
    </header>
  );
}
