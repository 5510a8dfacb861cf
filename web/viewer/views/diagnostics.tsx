import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Engine } from "../../engine/engine.ts";
import type { Diagnostic } from "../../engine/types.ts";
import { exact, groupedMessage, hex, quantity } from "../format.ts";
import { rangeOf } from "../state/byte-selection.ts";
import type { OpenFile } from "../state/open-file.ts";
import type { Session } from "../state/session.ts";
import { Icon } from "./icon.tsx";
import { Interrupted } from "./interrupted.tsx";
import { Prose } from "./prose.tsx";
import { useAnswer } from "./use-answer.ts";

/** More than this would push the rest of the report out of sight. */
const SHOWN_AT_FIRST = 5;

interface Props {
  session: Session;
  diagnostics: Diagnostic[];
  label?: string;
  /** Given one, a diagnostic leads to its bytes. */
  file?: Pick<OpenFile, "selection" | "showBytes">;
  /** Shown inside the error that stopped the reader. */
  remedy?: ComponentChildren;
}

export function Diagnostics({ session, diagnostics, label = "Diagnostics", file, remedy }: Props) {
  const [all, setAll] = useState(false);
  if (diagnostics.length === 0) return null;
  const cause = diagnostics.findLast(({ severity }) => severity === "error");
  const shown = diagnostics.filter((one, i) => all || i < SHOWN_AT_FIRST || one === cause);
  return (
    <section class="diagnostics" aria-label={label}>
      {shown.map((diagnostic, i) => {
        const range = rangeOf(diagnostic);
        return (
          <DiagnosticCard
            key={i}
            session={session}
            diagnostic={diagnostic}
            aside={locationOf(diagnostic)}
            isSelected={file?.selection.touches(range)}
            onLocate={range && file && (() => file.showBytes(range))}
            remedy={diagnostic === cause && remedy}
          >
            <p class="message">
              <Prose text={groupedMessage(diagnostic)} />
            </p>
          </DiagnosticCard>
        );
      })}
      {diagnostics.length > SHOWN_AT_FIRST && (
        <button type="button" onClick={() => setAll(!all)}>
          {all ? "Show fewer" : `Show all ${quantity(diagnostics.length, "diagnostic")}`}
        </button>
      )}
    </section>
  );
}

export function locationOf({ section, offset, length, line }: Diagnostic): string {
  const parts = [
    section && `${section} section`,
    line !== undefined && `line ${exact(line)}`,
    offset !== undefined && `offset ${exact(offset)} (0x${hex(offset)})`,
    length && quantity(length, "byte"),
  ];
  return parts.filter(Boolean).join(", ");
}

interface CardProps {
  session: Session;
  diagnostic: Diagnostic;
  /** Shown at the end of the heading. */
  aside: string;
  /** The message, or messages. */
  children: ComponentChildren;
  remedy?: ComponentChildren;
  isSelected?: boolean;
  onLocate?(): void;
}

export function DiagnosticCard(props: CardProps) {
  const { session, diagnostic, aside, children, remedy, isSelected, onLocate } = props;
  const { severity, code, advice, llvm_error, manual } = diagnostic;
  const site = session.site.value;
  const pages: [path: string, label: string][] = [[`errors/${code}.html`, "About this code"]];
  if (manual) pages.push([`manual/${manual}.html`, `Manual: ${manual}`]);
  if (manual === "where") pages.push(["where.html", "Where did my profile go?"]);
  const [explained, setExplained] = useState(false);

  function onClick({ target }: MouseEvent) {
    const isControl = (target as Element).closest("a, button, .explanation, .remedy");
    // The click that ends a drag over a command, to copy it, must not scroll it away.
    if (!isControl && !getSelection()?.toString()) onLocate?.();
  }

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the button in its heading does the same.
    <article class={`card diagnostic tone-${severity}`} aria-current={isSelected} onClick={onClick}>
      <header>
        <Icon name={severity} />
        <strong>{severity}</strong> <code>{code}</code>{" "}
        {onLocate ? (
          <button type="button" class="link location" title="Show these bytes" onClick={onLocate}>
            {aside}
          </button>
        ) : (
          <span class="location">{aside}</span>
        )}
      </header>
      {children}
      {advice.length > 0 && (
        <ul class="advice" aria-label="Advice">
          {advice.map((text) => (
            <li key={text}>
              <Prose text={text} />
            </li>
          ))}
        </ul>
      )}
      {remedy}
      <footer>
        <button
          type="button"
          class="link"
          aria-expanded={explained}
          onClick={() => setExplained(!explained)}
        >
          <Icon name="next" />
          Explain
        </button>
        {site &&
          pages.map(([path, label]) => (
            // In a new tab, because leaving this one would close the files.
            <a key={path} href={new URL(path, site).href} target="_blank" rel="noreferrer">
              {label}
            </a>
          ))}
        {llvm_error && (
          <span class="llvm-error">
            LLVM calls this <code>{llvm_error}</code>
          </span>
        )}
      </footer>
      {explained && <Explanation engine={session.engine} code={code} />}
    </article>
  );
}

function Explanation({ engine, code }: { engine: Engine; code: string }) {
  const { value, failure, retry } = useAnswer(
    (signal) => engine.ask("explain", { code }, undefined, signal),
    [code],
  );
  if (failure) return <Interrupted error={failure.error} retry={retry} />;
  if (!value) return null;
  return (
    <div class="explanation">
      <h3>
        <Prose text={value.title} />
      </h3>
      {value.explanation.map((paragraph) => (
        <p key={paragraph}>
          <Prose text={paragraph} />
        </p>
      ))}
    </div>
  );
}
