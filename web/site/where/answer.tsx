import type { ComponentChildren } from "preact";
import type { Diagnostic } from "../../engine/types.ts";
import { Icon } from "../../viewer/views/icon.tsx";
import { Prose } from "../../viewer/views/prose.tsx";
import type { Answer } from "./locator.ts";

const TONES = { used: "ok", ignored: "unchecked", rejected: "warning" } as const;

/** Stays in the page whatever it holds, so that a screen reader announces each change. */
export function Outcome({ children }: { children: ComponentChildren }) {
  return (
    <div class="card outcome" role="status">
      {children}
    </div>
  );
}

export function Destination({ answer: { path, relative, placeholders } }: { answer: Answer }) {
  if (path === null) return <p class="nowhere">No path</p>;
  const isPlaceholder = (part: string) => placeholders.some(({ text }) => text === part);
  return (
    <>
      <h2 class="eyebrow">The program writes{relative && ", from its working directory"}</h2>
      <p class="path">
        {path
          .split(/(<[^<>]+>)/)
          .map((part, i) => (isPlaceholder(part) ? <var key={i}>{part}</var> : part))}
      </p>
    </>
  );
}

export function Reasons({ answer: { placeholders, settings, diagnostics } }: { answer: Answer }) {
  return (
    <>
      {diagnostics.length > 0 && (
        <section class="diagnostics" aria-label="Diagnostics">
          {diagnostics.map((diagnostic, i) => (
            <Remark key={i} diagnostic={diagnostic} />
          ))}
        </section>
      )}
      {settings.length > 0 && (
        <section class="card" aria-labelledby="why">
          <h2 id="why" class="eyebrow">
            Which setting decides
          </h2>
          <ol class="settings">
            {settings.map(({ text, status, why }, i) => (
              <li key={i}>
                <span class={`badge tone-${TONES[status]}`}>{status}</span> <code>{text}</code>{" "}
                <p>
                  <Prose text={why} />
                </p>
              </li>
            ))}
          </ol>
        </section>
      )}
      {placeholders.length > 0 && (
        <section class="card" aria-labelledby="legend">
          <h2 id="legend" class="eyebrow">
            Known only when it runs
          </h2>
          <dl class="legend">
            {placeholders.map(({ text, meaning }) => (
              <div key={text}>
                <dt>
                  <var>{text}</var>
                </dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
        </section>
      )}
    </>
  );
}

function Remark({ diagnostic: { severity, code, message, advice } }: { diagnostic: Diagnostic }) {
  return (
    <article class={`card diagnostic tone-${severity}`}>
      <header>
        <Icon name={severity} />
        <strong>{severity}</strong>{" "}
        <code>
          <a href={`errors/${code}.html`}>{code}</a>
        </code>
      </header>
      <p class="message">
        <Prose text={message} />
      </p>
      <ul class="advice" aria-label="Advice">
        {advice.map((text) => (
          <li key={text}>
            <Prose text={text} />
          </li>
        ))}
      </ul>
    </article>
  );
}
