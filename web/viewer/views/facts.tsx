import type { ComponentChildren } from "preact";

interface Props {
  class?: string;
  /** One with no value is left out. */
  facts: { label: string; value: ComponentChildren }[];
}

export function Facts({ class: className = "facts", facts }: Props) {
  return (
    <dl class={className}>
      {facts
        .filter(({ value }) => value)
        .map(({ label, value }, i) => (
          <div key={i}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
