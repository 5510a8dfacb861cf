import { useLayoutEffect } from "preact/hooks";
import { statusOf } from "../state/file-set.ts";
import type { Session } from "../state/session.ts";
import type { Viewer } from "../state/viewer.ts";
import { useFileFilter } from "./file-filter.tsx";
import { FileList } from "./file-list.tsx";
import { FileView } from "./file-view.tsx";
import { onDemand } from "./on-demand.tsx";
import { ProgramList } from "./programs/program-list.tsx";
import { SampleLinks } from "./samples.tsx";
import { SetAsideFiles } from "./set-aside.tsx";
import { Together } from "./together.tsx";

const ProgramView = onDemand(async () => (await import("./programs/program-view.tsx")).ProgramView);

/** The lists of files, and the report of the one that is selected. */
export function Workspace({ viewer, session }: { viewer: Viewer; session: Session }) {
  const { files } = session;
  const [selected, program] = [files.selected.value, files.selectedProgram.value];
  const { shown, controls, key } = useFileFilter(files.entries.value, statusOf, "Filter files");
  // A file that a filter hides must not stay in view.
  useLayoutEffect(() => {
    if (shown[0] && !shown.some(({ id }) => id === files.selectedId.peek()))
      files.select(shown[0].id);
  }, [key]);

  return (
    <div class="workspace">
      <div class="sidebar">
        {selected && <FileList session={session} shown={shown} controls={controls} />}
        <ProgramList files={files} />
        <SetAsideFiles files={files} />
        {session.isSample && <SampleLinks viewer={viewer} />}
      </div>
      <div class="reports">
        {program && <ProgramView session={session} program={program} />}
        {!program && <Together session={session} />}
        {!program && selected && shown.length > 0 && (
          <FileView key={selected.id} session={session} entry={selected} />
        )}
      </div>
    </div>
  );
}
