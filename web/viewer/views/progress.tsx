import { useEffect, useState } from "preact/hooks";
import { exact, quantity } from "../format.ts";
import type { Viewer } from "../state/viewer.ts";

/** Work that ends sooner than this shows no progress, which would only flicker. */
const PATIENCE_MS = 300;

export function Progress({ viewer }: { viewer: Viewer }) {
  const busy = viewer.state.value === "busy";
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    if (!busy) return;
    const timer = setTimeout(() => setSlow(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [busy]);

  const { checking, entries, tally } = viewer.files;
  const total = entries.value.length;
  const { ok, warning, error, unchecked } = tally.value;
  const done = total - unchecked;
  const outcome = `${quantity(done, "file")} checked: ${exact(ok)} healthy, ${exact(warning)} with warnings, ${exact(error)} with errors`;
  const counting = checking.value && total > 1;

  return (
    <>
      <p class="visually-hidden" role="status">
        {total > 0 && !checking.value && outcome}
      </p>
      {busy && slow && (
        <div class="progress">
          <span id="progress-label">
            {counting ? `Checked ${exact(done)} of ${quantity(total, "file")}` : "Working…"}
          </span>
          {counting ? (
            <progress key="count" aria-labelledby="progress-label" max={total} value={done} />
          ) : (
            <progress key="unknown" aria-labelledby="progress-label" />
          )}
          <button type="button" onClick={() => viewer.cancel()}>
            Cancel
          </button>
        </div>
      )}
    </>
  );
}
