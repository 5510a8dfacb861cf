import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { CoverageDocument } from "../../../../engine/documents.ts";
import type { CoverageOverview, OverviewFile } from "../../../../engine/types.ts";
import { AnnotatedSource } from "../../../annotated-source.ts";
import { filesIn, METRICS, treeOf, withoutRoot } from "../../../file-tree.ts";
import { coveredOf, percentCovered } from "../../../format.ts";
import type { Coverage } from "../../../state/coverage.ts";
import { Icon } from "../../icon.tsx";
import { Interrupted } from "../../interrupted.tsx";
import { useAnswer } from "../../use-answer.ts";
import { SourcesButton } from "../sources-button.tsx";
import { STATES } from "./line.tsx";
import { LineDetails } from "./line-details.tsx";
import { Listing } from "./listing.tsx";

const WHY_NO_TEXT = {
  used: "Its source can no longer be read.",
  absent: "Its source is not open, so only what is missed is listed.",
  stale: "The open source is not the one that was compiled, so only what is missed is listed.",
  ambiguous: "Several open files could be its source, so only what is missed is listed.",
};

interface Props {
  coverage: Coverage;
  document: CoverageDocument;
  overview: CoverageOverview;
  file: OverviewFile;
}

export function SourceView({ coverage, document, overview, file }: Props) {
  const { root } = overview;
  const { value, failure, retry } = useAnswer(
    async (signal) => ({
      file,
      document,
      source: new AnnotatedSource(await document.excerpt({ file: file.id }, signal)),
    }),
    [document, file],
  );
  const source = value?.file === file ? value.source : undefined;
  const arrangement = coverage.arrangement.value;
  const files = useMemo(
    () => filesIn(treeOf(overview.files, root, arrangement)),
    [overview, arrangement],
  );
  const place = coverage.place.value;
  const [notice, setNotice] = useState({ place, text: "" });
  const section = useRef<HTMLElement>(null);
  // The keys must work also while there is no listing.
  useLayoutEffect(() => {
    if (!place?.takesFocus) return;
    section.current?.focus({ preventScroll: true });
    section.current?.scrollIntoView({ block: "nearest" });
  }, [file.path]);

  function toMiss(step: 1 | -1) {
    const line = place?.line ?? 0;
    const miss = step > 0 ? source?.missAfter(line) : source?.missBefore(line);
    if (miss) coverage.open({ path: file.path, line: miss.first });
    else if (source)
      setNotice({ place, text: `No miss ${step > 0 ? "below" : "above"} in this file.` });
  }

  function toFile(step: 1 | -1) {
    const next = files[files.indexOf(file) + step];
    if (next) coverage.open({ path: next.path });
    else setNotice({ place, text: `This is the ${step > 0 ? "last" : "first"} file.` });
  }

  const commands = [
    { key: "p", label: "Previous miss", icon: "up", run: () => toMiss(-1) },
    { key: "n", label: "Next miss", icon: "down", run: () => toMiss(1) },
    { key: "[", label: "Previous file", icon: "previous", run: () => toFile(-1) },
    { key: "]", label: "Next file", icon: "next", run: () => toFile(1) },
  ] as const;

  function onKeyDown(event: KeyboardEvent) {
    // Some keyboards need AltGr or Option for a bracket.
    if (
      event.metaKey ||
      (event.ctrlKey && !event.altKey) ||
      (event.target as Element).matches("input")
    )
      return;
    const run =
      event.key === "Escape"
        ? () => coverage.closeSource()
        : commands.find(({ key }) => key === event.key)?.run;
    if (!run) return;
    event.preventDefault();
    run();
  }

  const name = withoutRoot(file.path, root);
  return (
    <section
      ref={section}
      class="card source-view"
      aria-label="Source"
      tabIndex={-1}
      onKeyDown={onKeyDown}
    >
      <header>
        <button
          type="button"
          class="quiet"
          aria-keyshortcuts="Escape"
          onClick={() => coverage.closeSource()}
        >
          <Icon name="previous" />
          All files
        </button>
        <h2 title={file.path}>
          <bdi>{name}</bdi>
        </h2>
        <span class="note" role="status">
          {notice.place === place && notice.text}
        </span>
        <span class="source-commands">
          {commands.map(({ key, label, icon, run }) => (
            <button
              key={key}
              type="button"
              aria-label={label}
              aria-keyshortcuts={key}
              title={`${label} (${key})`}
              onClick={run}
            >
              <Icon name={icon} />
              {label.startsWith("Next") && label}
            </button>
          ))}
        </span>
      </header>
      <p class="source-figures">
        {METRICS.filter(({ id }) => file.totals[id].count > 0).map(({ id, label }) => (
          <span key={id}>
            {label} <strong>{percentCovered(file.totals[id])}</strong>{" "}
            <small>{coveredOf(file.totals[id])}</small>
          </span>
        ))}
      </p>
      {failure && <Interrupted error={failure.error} retry={retry} />}
      {!source && !failure && <p class="placeholder source-waiting">Reading…</p>}
      {source && !source.excerpt.text && (
        <p class="source-absent">
          <span>
            {WHY_NO_TEXT[file.source_status]} {source.rowCount === 0 && "Nothing is."}
          </span>
          <SourcesButton coverage={coverage} />
        </p>
      )}
      {source && source.rowCount > 0 && (
        <Listing
          key={source}
          label={`Lines of ${name}`}
          source={source}
          file={file}
          at={place}
          onMove={(line) => {
            coverage.place.value = { path: file.path, line };
          }}
          detailsOf={(line) => (
            <LineDetails
              context={{ document, root, request: { file: file.id } }}
              source={source}
              line={line}
            />
          )}
        />
      )}
      <footer>
        {(["covered", "partial", "missed"] as const).map((state) => (
          <span key={state} class={`is-${state}`}>
            <span class="line-sign">{STATES[state].sign}</span> {STATES[state].label}
          </span>
        ))}
        <span>
          <mark class="never-ran">never ran</mark>
        </span>
        <span class="one-sided">went one way</span>
        <span class="source-keys">
          <kbd>n</kbd> <kbd>p</kbd> miss · <kbd>[</kbd> <kbd>]</kbd> file · <kbd>Enter</kbd> details
          · <kbd>Esc</kbd> back
        </span>
      </footer>
    </section>
  );
}
