import { useEffect, useState } from "preact/hooks";
import { exact, quantity } from "../format.ts";
import type { Session } from "../state/session.ts";
import type { Viewer } from "../state/viewer.ts";

/** Work that ends sooner than this shows no progress, which would only flicker. */
const PATIENCE_MS = 100;

function workOf({ mergeProgress, files, checks, coverage }: Session): {
  label: string;
  count?: { done: number; total: number };
} {
  const counting = (verb: string, done: number, total: number) => ({
    label: `${verb} ${exact(done)} of ${quantity(total, "file")}`,
    count: { done, total },
  });
  if (mergeProgress.value) {
    const { done, total } = mergeProgress.value;
    return done < total ? counting("Merged", done, total) : { label: "Writing the output…" };
  }
  if (coverage.isCounting.value) return { label: "Counting the coverage…" };
  const total = files.entries.value.length;
  if (!checks.running.value || total <= 1) return { label: "Working…" };
  const { unchecked } = files.tally.value;
  if (unchecked === 0) return { label: "Checking the files against each other…" };
  return counting("Checked", total - unchecked, total);
}

export function Progress({ viewer }: { viewer: Viewer }) {
  const busy = viewer.state.value === "busy";
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    if (!busy) return;
    const timer = setTimeout(() => setSlow(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [busy]);

  const session = viewer.session.value;
  const { entries, tally } = session.files;
  const total = entries.value.length;
  const { ok, warning, error, unchecked } = tally.value;
  const done = total - unchecked;
  const outcome = `${quantity(done, "file")} checked: ${exact(ok)} healthy, ${exact(warning)} with warnings, ${exact(error)} with errors`;
  const { label, count } = workOf(session);

  return (
    <>
      <p class="visually-hidden" role="status">
        {total > 0 && !session.checks.running.value && outcome}
      </p>
      {busy && slow && (
        <div class="progress">
          <span id="progress-label">{label}</span>
          {count ? (
            <progress
              key="count"
              aria-labelledby="progress-label"
              max={count.total}
              value={count.done}
            />
          ) : (
            <progress key="unknown" aria-labelledby="progress-label" />
          )}
          <button type="button" onClick={() => session.cancel()}>
            Cancel
          </button>
        </div>
      )}
    </>
  );
}
