import { useLayoutEffect } from "preact/hooks";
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

const MergeView = onDemand(async () => (await import("./merge/merge-view.tsx")).MergeView);
const CompareView = onDemand(async () => (await import("./compare/compare-view.tsx")).CompareView);
const ProgramView = onDemand(async () => (await import("./programs/program-view.tsx")).ProgramView);
const LinkView = onDemand(async () => (await import("./sharing/shared-report.tsx")).LinkView);

export function App({ viewer }: { viewer: Viewer }) {
  const selected = viewer.files.selected.value;
  const program = viewer.files.selectedProgram.value;
  const isEmpty = viewer.files.isEmpty.value;
  const notice = viewer.notice.value || viewer.readerFault.value;
  const shared = viewer.shared.value;
  const isMergeLikely = viewer.isMergeLikely.value;
  useLayoutEffect(() => {
    if (isMergeLikely) MergeView.preload();
  }, [isMergeLikely]);
  return (
    <div class={!isEmpty || shared ? "app" : "app app-empty"}>
      <Toolbar viewer={viewer} />
      {notice && (
        <p class="notice tone-warning" role="alert">
          <Icon name="warning" />
          {notice}
        </p>
      )}
      {isEmpty ? (
        shared ? (
          <LinkView viewer={viewer} link={shared} />
        ) : (
          <SampleCards viewer={viewer} />
        )
      ) : selected && viewer.mode.value === "compare" ? (
        <CompareView viewer={viewer} />
      ) : selected && viewer.mode.value === "merge" ? (
        <MergeView viewer={viewer} />
      ) : (
        <div class="workspace">
          <div class="sidebar">
            {selected && <FileList viewer={viewer} />}
            <ProgramList files={viewer.files} />
            <SetAsideFiles files={viewer.files} />
            <SampleLinks viewer={viewer} />
          </div>
          <div class="reports">
            {program ? (
              <ProgramView viewer={viewer} program={program} />
            ) : (
              selected && (
                <>
                  <Together viewer={viewer} />
                  <FileView key={selected.id} viewer={viewer} entry={selected} />
                </>
              )
            )}
          </div>
        </div>
      )}
      <Progress viewer={viewer} />
    </div>
  );
}
