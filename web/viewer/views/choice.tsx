interface Props<Id> {
  label: string;
  options: readonly { id: Id; label: string }[];
  current: Id;
  onChoose(id: Id): void;
}

/** A row of buttons of which one is pressed. */
export function Choice<Id extends string>({ label, options, current, onChoose }: Props<Id>) {
  return (
    <fieldset class="choice" aria-label={label}>
      {options.map(({ id, label }) => (
        <button key={id} type="button" aria-pressed={id === current} onClick={() => onChoose(id)}>
          {label}
        </button>
      ))}
    </fieldset>
  );
}

export const LAYERS = [
  { id: "plain", label: "Plain" },
  { id: "context-sensitive", label: "Context-sensitive" },
] as const;
