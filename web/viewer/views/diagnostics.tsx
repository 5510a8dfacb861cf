import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Engine } from "../../engine/engine.ts";
import type { Diagnostic } from "../../engine/types.ts";
import { exact, hex, quantity } from "../format.ts";
import type { Viewer } from "../state/viewer.ts";
import { Icon } from "./icon.tsx";
import { Interrupted } from "./interrupted.tsx";
import { Prose } from "./prose.tsx";
import { useAnswer } from "./use-answer.ts";

/** More than this would push the rest of the report out of sight. */
const SHOWN_AT_FIRST = 5;

export function Diagnostics({
  viewer,
  diagnostics,
}: {
  viewer: Viewer;
  diagnostics: Diagnostic[];
}) {
  const [all, setAll] = useState(false);
  if (diagnostics.length === 0) return null;
  return (
    <section class="diagnostics" aria-label="Diagnostics">
      {(all ? diagnostics : diagnostics.slice(0, SHOWN_AT_FIRST)).map((diagnostic, i) => (
        <DiagnosticCard
          key={i}
          viewer={viewer}
          diagnostic={diagnostic}
          aside={locationOf(diagnostic)}
        >
          <p class="message">
            <Prose text={diagnostic.message} />
          </p>
        </DiagnosticCard>
      ))}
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
    offset !== undefined && `offset ${offset} (0x${hex(offset)})`,
    length && quantity(length, "byte"),
  ];
  return parts.filter(Boolean).join(", ");
}

interface CardProps {
  viewer: Viewer;
  diagnostic: Diagnostic;
  /** Shown at the end of the heading. */
  aside: string;
  /** The message, or messages. */
  children: ComponentChildren;
}

export function DiagnosticCard({ viewer, diagnostic, aside, children }: CardProps) {
  const { severity, code, advice, llvm_error, manual } = diagnostic;
  const [explained, setExplained] = useState(false);
  return (
    <article class={`card diagnostic tone-${severity}`}>
      <header>
        <Icon name={severity} />
        <strong>{severity}</strong> <code>{code}</code> <span class="location">{aside}</span>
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
        {manual && viewer.manual.value && (
          // In a new tab, because leaving this one would close the files.
          <a href={`${viewer.manual.value}${manual}.html`} target="_blank" rel="noreferrer">
            Manual: {manual}
          </a>
        )}
        {manual === "where" && viewer.manual.value && (
          <a href={`${viewer.manual.value}../where.html`} target="_blank" rel="noreferrer">
            Where did my profile go?
          </a>
        )}
        {llvm_error && (
          <span class="llvm-error">
            LLVM calls this <code>{llvm_error}</code>
          </span>
        )}
      </footer>
      {explained && <Explanation engine={viewer.engine} code={code} />}
    </article>
  );
}

function Explanation({ engine, code }: { engine: Engine; code: string }) {
  const { value, failure, retry } = useAnswer((signal) => engine.explain(code, signal), [code]);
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
