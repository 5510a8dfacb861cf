import { useRef, useState } from "preact/hooks";
import type { CoverageOverview } from "../../../engine/types.ts";
import { quantity } from "../../format.ts";
import type { Coverage } from "../../state/coverage.ts";
import { Icon } from "../icon.tsx";

/** The command's `--ignore`: what it leaves out is in no total and in no export. */
export function PathFilter({
  coverage,
  overview,
}: {
  coverage: Coverage;
  overview: CoverageOverview;
}) {
  const { dependencies, filtered } = overview;
  const patterns = coverage.ignore.value;
  const [text, setText] = useState("");
  const field = useRef<HTMLInputElement>(null);
  const set = (next: string[]) => {
    // The button that was pressed is about to go.
    field.current?.focus({ preventScroll: true });
    coverage.ignore.value = [...new Set(next)];
  };

  return (
    <form
      class="path-filter"
      aria-label="Filter of paths"
      onSubmit={(event) => {
        event.preventDefault();
        if (text.trim()) set([...patterns, text.trim()]);
        setText("");
      }}
    >
      <input
        ref={field}
        aria-label="Leave out paths that match"
        placeholder="Leave out paths, such as /tests/"
        title="A regular expression. Press Enter to apply it."
        spellcheck={false}
        autocomplete="off"
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      {text.trim() && <button type="submit">Leave out</button>}
      {dependencies.files > 0 && (
        <button type="button" onClick={() => set([...patterns, ...dependencies.patterns])}>
          Hide dependencies and system headers ({quantity(dependencies.files, "file")})
        </button>
      )}
      {patterns.map((pattern) => (
        <button
          key={pattern}
          type="button"
          class="pattern"
          aria-label={`Stop leaving out ${pattern}`}
          onClick={() => set(patterns.filter((other) => other !== pattern))}
        >
          <code>{pattern}</code>
          <Icon name="close" />
        </button>
      ))}
      <span class="note">
        {[
          filtered.ignored_files.length > 0 &&
            `${quantity(filtered.ignored_files.length, "file")} left out`,
          filtered.by_markers.lines.count > 0 &&
            `${quantity(filtered.by_markers.lines.count, "line")} excluded by markers`,
        ]
          .filter(Boolean)
          .join(", ")}
      </span>
    </form>
  );
}
