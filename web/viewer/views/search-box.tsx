import { Icon } from "./icon.tsx";

interface Props {
  label: string;
  value: string;
  onInput(value: string): void;
}

export function SearchBox({ label, value, onInput }: Props) {
  return (
    <div class="search">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        spellcheck={false}
        autocomplete="off"
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </div>
  );
}
