import type { TargetedEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { readerNamed } from "../../engine/readers.ts";
import type { Session } from "../state/session.ts";
import type { Viewer } from "../state/viewer.ts";
import { Icon } from "./icon.tsx";
import { pickFiles } from "./pick-files.ts";

const MODES = [
  { mode: "coverage", label: "Coverage", icon: "coverage" },
  { mode: "inspect", label: "Inspect", icon: "search" },
  { mode: "compare", label: "Compare", icon: "compare" },
  { mode: "merge", label: "Merge", icon: "merge" },
] as const;

/** While nothing is open this is the drop area: the same controls, so that focus stays put. */
export function Toolbar({ viewer }: { viewer: Viewer }) {
  const session = viewer.session.value;
  const { files, checks } = session;
  const hasFiles = files.selected.value !== undefined;
  const empty = files.isEmpty.value && !session.shared.value;

  const site = viewer.site.value;
  const fileInput = useRef<HTMLInputElement>(null);

  function onPick({ currentTarget: input }: TargetedEvent<HTMLInputElement>) {
    viewer.openFiles([...(input.files ?? [])]);
    input.value = ""; // Otherwise picking the same file again would be no change.
  }

  const hasLostFocus = empty && session.hasLostFocus.value;
  useLayoutEffect(() => {
    if (!hasLostFocus) return;
    fileInput.current?.focus();
    session.hasLostFocus.value = false;
  }, [hasLostFocus]);

  return (
    <div class="toolbar">
      {empty && (
        <div class="invitation">
          <Icon name="drop" />
          <h2>Drop profiles or a build here</h2>
          <p>
            .profraw, .profdata, .proftext or .afdo from clang, rustc or Swift: one file, a folder
            or an archive. With the programs, you get source coverage.
          </p>
        </div>
      )}
      <div class="actions">
        <label class="button primary">
          <Icon name="file" />
          Open files
          <input ref={fileInput} class="visually-hidden" type="file" multiple onChange={onPick} />
        </label>
        <button
          type="button"
          onClick={({ currentTarget }) =>
            pickFiles(currentTarget, { webkitdirectory: true }, (picked) =>
              viewer.openFiles(picked),
            )
          }
        >
          <Icon name="folder" />
          Open folder
        </button>
        {!empty && (
          <button type="button" class="quiet" onClick={() => viewer.startOver()}>
            Clear
          </button>
        )}
      </div>
      {hasFiles && <Modes session={session} />}
      {hasFiles && site && (
        <button
          type="button"
          onClick={() => {
            session.isSharing.value = true;
          }}
        >
          <Icon name="link" />
          Share…
        </button>
      )}
      <div class="reader" hidden={session.shownMode.value === "coverage"}>
        <label for="reader">Reader</label>
        <select
          id="reader"
          title="The LLVM release whose tools will read these files"
          value={readerNamed(viewer.readers.value, checks.llvm.value)?.llvm ?? ""}
          onChange={(event) => session.pickReader(event.currentTarget.value)}
        >
          <option value="">Any LLVM release</option>
          {viewer.readers.value.map(({ llvm, label }) => (
            <option key={llvm} value={llvm}>
              {label}
            </option>
          ))}
        </select>
      </div>
    </div>
  );
}

function Modes({ session }: { session: Session }) {
  // A conversion is of the file that is inspected.
  const current = session.shownMode.value === "convert" ? "inspect" : session.shownMode.value;
  const pressed = useRef<HTMLButtonElement>(null);
  const hasLostFocus = session.hasLostFocus.value;
  useLayoutEffect(() => {
    if (hasLostFocus) pressed.current?.focus();
    session.hasLostFocus.value = false;
  }, [hasLostFocus]);

  return (
    <fieldset class="choice modes" aria-label="View">
      {MODES.filter(({ mode }) => mode !== "coverage" || session.coverage.isAvailable.value).map(
        ({ mode, label, icon }) => (
          <button
            key={mode}
            ref={mode === current ? pressed : undefined}
            type="button"
            aria-pressed={mode === current}
            onClick={() => {
              session.mode.value = mode;
            }}
          >
            <Icon name={icon} />
            {label}
          </button>
        ),
      )}
    </fieldset>
  );
}
