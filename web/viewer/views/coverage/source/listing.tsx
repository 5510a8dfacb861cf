import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { OverviewFile } from "../../../../engine/types.ts";
import type { AnnotatedSource } from "../../../annotated-source.ts";
import { brief, exact, rangeLabel } from "../../../format.ts";
import { useAnswer } from "../../use-answer.ts";
import { contentsOf, Line, lacksOf, STATES } from "./line.tsx";
import { LINE_HEIGHT, useLineWindow } from "./use-line-window.ts";

interface Props {
  label: string;
  source: AnnotatedSource;
  file?: OverviewFile;
  /** The line that the keyboard is on. Each new object brings it into view. */
  at?: { line?: number; takesFocus?: boolean };
  onMove(line: number): void;
  detailsOf(line: number): ComponentChildren;
}

function describe(source: AnnotatedSource, row: number): string {
  const range = source.linesOf(row);
  const facts = source.at(range.first);
  const words = [
    `Line ${rangeLabel(range)}`,
    STATES[facts.state].label,
    !!facts.count && `count ${brief(facts.count)}`,
  ];
  return [...words, ...lacksOf(facts), source.textOf(range.first)].filter(Boolean).join(", ");
}

/** The lines of a file, a macro or an instantiation. Only those in view are drawn. */
export function Listing({ label, source, file, at, onMove, detailsOf }: Props) {
  const { path, text, lines, has_details } = source.excerpt;
  const { scroller, first, end, onScroll, reveal } = useLineWindow(source.rowCount);
  const [open, setOpen] = useState<readonly number[]>([]);
  const current = at?.line === undefined ? -1 : source.rowOf(at.line);
  // Without colours the text is as readable, so a failure is not shown.
  const { value: highlighted } = useAnswer(
    async (signal) => ({
      text,
      highlighter: text
        ? await (await import("./highlight.ts")).highlighterFor(path, text, signal)
        : undefined,
    }),
    [text],
  );
  const widths = useMemo(() => {
    const largest = lines.reduce((most, { count }) => Math.max(most, Number(count)), 0);
    const last = source.linesOf(source.rowCount - 1).last;
    return {
      "--number-width": `${String(last).length * (text ? 1 : 2) + (text ? 0 : 1)}ch`,
      "--count-width": `${Math.min(exact(largest).length + 1, 15)}ch`,
    };
  }, [source]);

  useLayoutEffect(() => {
    if (current >= 0) reveal(current);
    if (at?.takesFocus) scroller.current?.focus({ preventScroll: true });
  }, [at, source]);

  function toggle(row: number) {
    if (contentsOf(source.at(source.linesOf(row).first), has_details).length === 0) return;
    setOpen(open.includes(row) ? open.filter((other) => other !== row) : [...open, row]);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.target !== scroller.current || event.ctrlKey || event.metaKey || event.altKey) return;
    const page = Math.floor((scroller.current?.clientHeight ?? 0) / LINE_HEIGHT);
    const targets: Record<string, number> = {
      ArrowDown: current + 1,
      ArrowUp: current - 1,
      PageDown: current + page,
      PageUp: current - page,
      Home: 0,
      End: source.rowCount,
    };
    const target = targets[event.key];
    if (target !== undefined)
      onMove(source.linesOf(Math.max(0, Math.min(target, source.rowCount - 1))).first);
    else if (event.key === "Enter" && current >= 0) toggle(current);
    else return;
    event.preventDefault();
  }

  const inView = Array.from({ length: end - first }, (_, i) => first + i);
  const rows = [...new Set([...inView, ...open])].sort((a, b) => a - b);
  const gap = (key: string, count: number) =>
    count > 0 && <div key={key} style={{ height: `${count * LINE_HEIGHT}px` }} />;
  return (
    <>
      {/* biome-ignore lint/a11y/useSemanticElements: it is no part of a form. */}
      <div
        ref={scroller}
        class="source-lines"
        role="group"
        aria-label={label}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
        tabIndex={0}
        style={widths}
        onScroll={onScroll}
        onKeyDown={onKeyDown}
      >
        <div>
          {rows.flatMap((row, index) => [
            gap(`gap ${row}`, row - (rows[index - 1] ?? -1) - 1),
            <Line
              key={row}
              source={source}
              row={row}
              highlighter={highlighted?.text === text ? highlighted.highlighter : undefined}
              file={file}
              isCurrent={row === current}
              isOpen={open.includes(row)}
              onChoose={() => onMove(source.linesOf(row).first)}
              onToggle={() => toggle(row)}
            />,
            open.includes(row) && (
              <div key={`details ${row}`} class="line-details" data-row={row}>
                {detailsOf(source.linesOf(row).first)}
              </div>
            ),
          ])}
          {gap("end", source.rowCount - (rows.at(-1) ?? -1) - 1)}
        </div>
      </div>
      <p class="visually-hidden" aria-live="polite">
        {current >= 0 && describe(source, current)}
      </p>
    </>
  );
}
