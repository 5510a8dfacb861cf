import type { Merge } from "../../state/merge.ts";
import type { Session } from "../../state/session.ts";
import { Inputs } from "./inputs.tsx";
import { Result } from "./result.tsx";
import { Settings } from "./settings.tsx";

export function MergeView({ session, merge }: { session: Session; merge: Merge }) {
  return (
    <div class="merge">
      <div class="merge-form">
        <Inputs merge={merge} />
        <Settings merge={merge} />
      </div>
      <Result session={session} merge={merge} />
    </div>
  );
}
