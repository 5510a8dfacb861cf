import type { ComponentChildren } from "preact";

interface Props<Id> {
  label: string;
  tabs: { id: Id; label: string }[];
  current: Id;
  onChoose(id: Id): void;
  children: ComponentChildren;
}

export function Tabs<Id extends string>({ label, tabs, current, onChoose, children }: Props<Id>) {
  function onKeyDown({ key, currentTarget }: KeyboardEvent) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const index = (tabs.findIndex(({ id }) => id === current) + step + tabs.length) % tabs.length;
    const next = (currentTarget as HTMLElement).children[index] as HTMLElement;
    next.focus();
    next.click();
  }

  return (
    <div class="tabs">
      <div role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {tabs.map(({ id, label }) => (
          <button
            key={id}
            id={`tab-${id}`}
            type="button"
            role="tab"
            aria-selected={id === current}
            tabIndex={id === current ? 0 : -1}
            onClick={() => onChoose(id)}
          >
            {label}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-labelledby={`tab-${current}`}>
        {children}
      </div>
    </div>
  );
}
