import { useLayoutEffect } from "preact/hooks";
import type { Session } from "../state/session.ts";
import type { Viewer } from "../state/viewer.ts";
import { Icon } from "./icon.tsx";
import { onDemand } from "./on-demand.tsx";
import { Progress } from "./progress.tsx";
import { SampleCards } from "./samples.tsx";
import { Toolbar } from "./toolbar.tsx";
import { Retries } from "./use-answer.ts";
import { Workspace } from "./workspace.tsx";

const MergeView = onDemand(async () => (await import("./merge/merge-view.tsx")).MergeView);
const CompareView = onDemand(async () => (await import("./compare/compare-view.tsx")).CompareView);
const CoverageView = onDemand(
  async () => (await import("./coverage/coverage-view.tsx")).CoverageView,
);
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
  const [shared, conversion] = [session.shared.value, session.conversion.value];
  const mode = session.shownMode.value;
  if (shared) return <LinkView session={session} link={shared} />;
  if (files.isEmpty.value) return <SampleCards viewer={viewer} />;
  if (mode === "coverage") return <CoverageView viewer={viewer} session={session} />;
  if (mode === "compare") return <CompareView session={session} />;
  if (mode === "merge") return <MergeView key="merge" session={session} merge={session.merge} />;
  if (mode === "convert" && conversion)
    return <MergeView key={conversion} session={session} merge={conversion} />;
  return <Workspace viewer={viewer} session={session} />;
}
