import { useLayoutEffect } from "preact/hooks";
import type { Session } from "../state/session.ts";
import type { Viewer } from "../state/viewer.ts";
import { FileList } from "./file-list.tsx";
import { FileView } from "./file-view.tsx";
import { Icon } from "./icon.tsx";
import { onDemand } from "./on-demand.tsx";
import { ProgramList } from "./programs/program-list.tsx";
import { Progress } from "./progress.tsx";
import { SampleCards, SampleLinks } from "./samples.tsx";
import { SetAsideFiles } from "./set-aside.tsx";
import { Together } from "./together.tsx";
import { Toolbar } from "./toolbar.tsx";
import { Retries } from "./use-answer.ts";

const MergeView = onDemand(async () => (await import("./merge/merge-view.tsx")).MergeView);
const CompareView = onDemand(async () => (await import("./compare/compare-view.tsx")).CompareView);
const ProgramView = onDemand(async () => (await import("./programs/program-view.tsx")).ProgramView);
const ShareDialog = onDemand(async () => (await import("./sharing/share-dialog.tsx")).ShareDialog);
const LinkView = onDemand(async () => (await import("./sharing/shared-report.tsx")).LinkView);

export function App({ viewer }: { viewer: Viewer }) {
  const session = viewer.session.value;
  const notice = session.notice.value || session.readerFault.value;
  const isMergeLikely = session.isMergeLikely.value;
  useLayoutEffect(() => {
    if (isMergeLikely) MergeView.preload();
  }, [isMergeLikely]);
  return (
    <div class={!session.files.isEmpty.value || session.shared.value ? "app" : "app app-empty"}>
      <Toolbar viewer={viewer} />
      {notice && (
        <p class="notice tone-warning" role="alert">
          <Icon name="warning" />
          {notice}
        </p>
      )}
      {/* The key ends what the views hold together with the session. */}
      <Retries key={session} value={session}>
        <Screen viewer={viewer} session={session} />
        {session.isSharing.value && session.site.value && (
          <ShareDialog session={session} site={session.site.value} />
        )}
      </Retries>
      <Progress viewer={viewer} />
    </div>
  );
}

function Screen({ viewer, session }: { viewer: Viewer; session: Session }) {
  const { files } = session;
  const [selected, program] = [files.selected.value, files.selectedProgram.value];
  const [shared, conversion] = [session.shared.value, session.conversion.value];
  const mode = selected ? session.mode.value : "inspect";
  if (shared) return <LinkView session={session} link={shared} />;
  if (files.isEmpty.value) return <SampleCards viewer={viewer} />;
  if (mode === "compare") return <CompareView session={session} />;
  if (mode === "merge") return <MergeView key="merge" session={session} merge={session.merge} />;
  if (mode === "convert" && conversion)
    return <MergeView key={conversion} session={session} merge={conversion} />;
  return (
    <div class="workspace">
      <div class="sidebar">
        {selected && <FileList session={session} />}
        <ProgramList files={files} />
        <SetAsideFiles files={files} />
        {session.isSample && <SampleLinks viewer={viewer} />}
      </div>
      <div class="reports">
        {program && <ProgramView session={session} program={program} />}
        {!program && <Together session={session} />}
        {!program && selected && <FileView key={selected.id} session={session} entry={selected} />}
      </div>
    </div>
  );
}
