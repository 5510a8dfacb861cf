import type { Viewer } from "../../state/viewer.ts";
import { Inputs } from "./inputs.tsx";
import { Result } from "./result.tsx";
import { Settings } from "./settings.tsx";

export function MergeView({ viewer }: { viewer: Viewer }) {
  return (
    <div class="merge">
      <div class="merge-form">
        <Inputs merge={viewer.merge} />
        <Settings merge={viewer.merge} />
      </div>
      <Result viewer={viewer} />
    </div>
  );
}
