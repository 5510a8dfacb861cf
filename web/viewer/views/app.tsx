import { useLayoutEffect } from "preact/hooks";
import type { Viewer } from "../state/viewer.ts";
import { FileList } from "./file-list.tsx";
import { FileView } from "./file-view.tsx";
import { Icon } from "./icon.tsx";
import { onDemand } from "./on-demand.tsx";
import { Progress } from "./progress.tsx";
import { SampleCards, SampleLinks } from "./samples.tsx";
import { Together } from "./together.tsx";
import { Toolbar } from "./toolbar.tsx";

const MergeView = onDemand(async () => (await import("./merge/merge-view.tsx")).MergeView);
const CompareView = onDemand(async () => (await import("./compare/compare-view.tsx")).CompareView);
const LinkView = onDemand(async () => (await import("./sharing/shared-report.tsx")).LinkView);

export function App({ viewer }: { viewer: Viewer }) {
  const selected = viewer.files.selected.value;
  const notice = viewer.notice.value || viewer.readerFault.value;
  const shared = viewer.shared.value;
  const isMergeLikely = viewer.isMergeLikely.value;
  useLayoutEffect(() => {
    if (isMergeLikely) MergeView.preload();
  }, [isMergeLikely]);
  return (
    <div class={selected || shared ? "app" : "app app-empty"}>
      <Toolbar viewer={viewer} />
      {notice && (
        <p class="notice tone-warning" role="alert">
          <Icon name="warning" />
          {notice}
        </p>
      )}
      {!selected ? (
        shared ? (
          <LinkView viewer={viewer} link={shared} />
        ) : (
          <SampleCards viewer={viewer} />
        )
      ) : viewer.mode.value === "compare" ? (
        <CompareView viewer={viewer} />
      ) : viewer.mode.value === "merge" ? (
        <MergeView viewer={viewer} />
      ) : (
        <div class="workspace">
          <div class="sidebar">
            <FileList viewer={viewer} />
            <SampleLinks viewer={viewer} />
          </div>
          <div class="reports">
            <Together viewer={viewer} />
            <FileView key={selected.id} viewer={viewer} entry={selected} />
          </div>
        </div>
      )}
      <Progress viewer={viewer} />
    </div>
  );
}
