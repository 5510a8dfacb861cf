import { useMemo } from "preact/hooks";
import type { OverviewFile } from "../../../../engine/types.ts";
import {
  type AnnotatedSource,
  type LineFacts,
  type LineState,
  lackOf,
  piecesOf,
  rangeAt,
} from "../../../annotated-source.ts";
import { brief, quantity, rangeLabel } from "../../../format.ts";
import { Icon } from "../../icon.tsx";
import type { Highlighter } from "./highlight.ts";

export const STATES: Record<LineState, { sign: string; label: string }> = {
  covered: { sign: "✓", label: "covered" },
  partial: { sign: "◐", label: "partly covered" },
  missed: { sign: "✗", label: "missed" },
  excluded: { sign: "–", label: "excluded" },
  none: { sign: "", label: "no code" },
};

/** A generated line can have thousands of each. */
const MOST_MARKS = 200;

/** What can be opened under the line, in words. Empty if nothing can. */
export function contentsOf(
  { functions, branches, conditions, missedRegions, macroUses }: LineFacts,
  hasDetails: boolean,
): string[] {
  const instantiations = functions.reduce((sum, one) => sum + one.instantiations, 0);
  return [
    hasDetails && instantiations > functions.length && quantity(instantiations, "instantiation"),
    branches.length > 0 && "branches",
    conditions.length > 0 && "MC/DC",
    macroUses.length > 0 && "macros",
    missedRegions.length > 0 && "regions",
  ].filter((word) => word !== false);
}

/** What a line that ran lacks, each kind once. */
export function lacksOf({ state, branches, conditions, missedRegions }: LineFacts): string[] {
  if (state !== "partial") return [];
  const uncovered = conditions.filter(({ covered }) => !covered).length;
  const sides = branches.map(lackOf).filter(Boolean);
  return [
    ...new Set(sides),
    ...(uncovered > 0 ? [`MC/DC ${conditions.length - uncovered} of ${conditions.length}`] : []),
    ...(missedRegions.length > 0 && sides.length === 0
      ? [`${quantity(missedRegions.length, "region")} never ran`]
      : []),
  ];
}

function codeOf(source: AnnotatedSource, row: number, highlighter?: Highlighter) {
  const line = source.linesOf(row).first;
  const { count, branches, functions, macroUses } = source.at(line);
  if (!source.excerpt.text)
    return <code class="stand-in">{functions.map(({ display }) => display).join(", ")}</code>;
  const marks = [
    ...(highlighter?.(row) ?? []),
    ...(count ? source.missedOn(line) : []),
    ...(count
      ? branches
          .filter(lackOf)
          .slice(0, MOST_MARKS)
          .map((branch) => source.markOf(branch, line, "one-sided"))
      : []),
    ...macroUses.slice(0, MOST_MARKS).map((use) => source.markOf(use, line, "macro-use")),
  ];
  return (
    <code>
      {piecesOf(source.textOf(line), marks).map(({ text, kinds }, i) =>
        kinds.length === 0 ? (
          text
        ) : kinds.includes("never-ran") ? (
          <mark key={i} class={kinds.join(" ")}>
            {text}
          </mark>
        ) : (
          <span key={i} class={kinds.join(" ")}>
            {text}
          </span>
        ),
      )}
    </code>
  );
}

interface Props {
  source: AnnotatedSource;
  row: number;
  highlighter?: Highlighter;
  /** For the marks of a patch and of a baseline. */
  file?: OverviewFile;
  isCurrent: boolean;
  isOpen: boolean;
  onChoose(): void;
  onToggle(): void;
}

export function Line({
  source,
  row,
  highlighter,
  file,
  isCurrent,
  isOpen,
  onChoose,
  onToggle,
}: Props) {
  const range = source.linesOf(row);
  const line = range.first;
  const facts = source.at(line);
  const { count, state } = facts;
  const contents = contentsOf(facts, source.excerpt.has_details);
  // Each step of scrolling draws every line again, and this is most of the work.
  const code = useMemo(() => codeOf(source, row, highlighter), [source, row, highlighter]);
  const changes = [
    rangeAt(file?.lost, line) && "lost",
    rangeAt(file?.gained, line) && "gained",
  ].filter(Boolean);
  const notes = [...lacksOf(facts), ...contents.filter((word) => word.endsWith("instantiations"))];

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: the listing has the keys.
    <div
      class={`line is-${state}`}
      data-line={line}
      aria-current={isCurrent || undefined}
      onClick={onChoose}
    >
      <span class="gutter">
        <span class="line-number">{rangeLabel(range)}</span>
        <span
          class="line-change"
          title={rangeAt(file?.changed?.lines, line) && "Added by the patch"}
        >
          {rangeAt(file?.changed?.lines, line) && "+"}
        </span>
        <span class="line-count">{count !== undefined && brief(count)}</span>
        <span class="line-sign" role="img" aria-label={STATES[state].label}>
          {STATES[state].sign}
        </span>
        {contents.length > 0 && (
          <button
            type="button"
            tabIndex={-1}
            aria-expanded={isOpen}
            aria-label={`Line ${line}: ${contents.join(", ")}`}
            title={contents.join(", ")}
            onClick={onToggle}
          >
            <Icon name="next" />
          </button>
        )}
      </span>
      {code}
      {notes.map((note) => (
        <button
          key={note}
          type="button"
          class={`line-note${note.endsWith("instantiations") ? " is-plain" : ""}`}
          tabIndex={-1}
          onClick={onToggle}
        >
          {note}
        </button>
      ))}
      {changes.map((change) => (
        <span key={change} class={`line-note is-${change}`}>
          {change}
        </span>
      ))}
    </div>
  );
}
