import type { Viewer } from "../state/viewer.ts";
import { FileList } from "./file-list.tsx";
import { FileView } from "./file-view.tsx";
import { Icon } from "./icon.tsx";
import { MergeView } from "./merge/merge-view.tsx";
import { Progress } from "./progress.tsx";
import { SampleCards, SampleLinks } from "./samples.tsx";
import { Together } from "./together.tsx";
import { Toolbar } from "./toolbar.tsx";

export function App({ viewer }: { viewer: Viewer }) {
  const selected = viewer.files.selected.value;
  return (
    <div class={selected ? "app" : "app app-empty"}>
      <Toolbar viewer={viewer} />
      {viewer.notice.value && (
        <p class="notice tone-warning" role="alert">
          <Icon name="warning" />
          {viewer.notice}
        </p>
      )}
      {!selected ? (
        <SampleCards viewer={viewer} />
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
