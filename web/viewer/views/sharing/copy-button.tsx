import { useState } from "preact/hooks";

export function CopyButton({
  label,
  text,
  isPrimary,
}: {
  label: string;
  text: string;
  isPrimary?: boolean;
}) {
  const [outcome, setOutcome] = useState({ text: "", isCopied: false });

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, isCopied: true });
    } catch {
      setOutcome({ text, isCopied: false });
    }
  }

  const hasTried = outcome.text === text;
  return (
    <span class="copy">
      <button type="button" class={isPrimary ? "primary" : undefined} onClick={copy}>
        {label}
      </button>
      <span role="status" class="note">
        {hasTried && (outcome.isCopied ? "Copied" : "The browser refused. Copy it from here:")}
      </span>
      {hasTried && !outcome.isCopied && (
        <textarea
          readOnly
          aria-label={label}
          value={text}
          onFocus={(event) => event.currentTarget.select()}
        />
      )}
    </span>
  );
}
