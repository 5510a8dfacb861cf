import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { quantity } from "../format.ts";
import type { Entry } from "../state/file-set.ts";
import type { Session } from "../state/session.ts";

import { FileLabel } from "./file-label.tsx";

import { useVirtualRows } from "./use-virtual-rows.ts";

const ROW_HEIGHT = 52;

interface Props {
  session: Session;
  /** The files that the `controls` let through. */
  shown: Entry[];
  controls: ComponentChildren;
}

export function FileList({ session, shown, controls }: Props) {
  const entries = session.files.entries.value;
  const tally = session.files.tally.value;
  return (
    <section class="card file-list" aria-label="File list">
      <header>
        <h2>{quantity(entries.length, "file")}</h2>
        {controls}
        {tally.unchecked > 0 && !session.checks.running.value && (
          <button type="button" class="resume" onClick={() => session.retry()}>
            Check the remaining {quantity(tally.unchecked, "file")}
          </button>
        )}
      </header>
      {shown.length > 0 ? (
        <Options session={session} shown={shown} />
      ) : (
        <p class="placeholder">No file matches.</p>
      )}
    </section>
  );
}

function Options({ session, shown }: { session: Session; shown: Entry[] }) {
  const { files } = session;
  const selectedId = files.selectedId.value;
  const active = useMemo(() => shown.findIndex(({ id }) => id === selectedId), [shown, selectedId]);
  const select = (index: number) => {
    files.select(shown[index]?.id ?? selectedId);
  };
  const rows = useVirtualRows({
    count: shown.length,
    rowHeight: ROW_HEIGHT,
    active,
    onMove: select,
  });
  useLayoutEffect(() => rows.reveal(Math.max(0, active)), [selectedId]);

  return (
    <div
      {...rows.scroller}
      onKeyDown={(event) => {
        const entry = shown[active];
        if (event.key === "Delete" && entry) session.remove(entry);
        else rows.scroller.onKeyDown(event);
      }}
      class="scroller"
      role="listbox"
      tabIndex={0}
      aria-label="Files"
      aria-activedescendant={rows.activeIsDrawn ? `file-${selectedId}` : undefined}
    >
      <div {...rows.content}>
        {shown.slice(rows.first, rows.end).map((entry, i) => (
          // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list has the focus and the keys.
          <div
            key={entry.id}
            id={`file-${entry.id}`}
            class="row file"
            role="option"
            aria-selected={entry.id === selectedId && !files.selectedProgram.value}
            aria-posinset={rows.first + i + 1}
            aria-setsize={shown.length}
            onClick={() => select(rows.first + i)}
          >
            <FileLabel entry={entry} />
          </div>
        ))}
      </div>
    </div>
  );
}
