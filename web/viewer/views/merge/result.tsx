import { useEffect, useRef } from "preact/hooks";
import { isCancellation, messageOf } from "../../../engine/errors.ts";
import { asStoredJson } from "../../../engine/stored-json.ts";
import type { Account } from "../../../engine/types.ts";
import { download } from "../../download.ts";
import { exact, fileSize, quantity } from "../../format.ts";
import type { Viewer } from "../../state/viewer.ts";
import { GroupedDiagnostics } from "../grouped-diagnostics.tsx";
import { Icon } from "../icon.tsx";
import { AccountTable } from "./account-table.tsx";
import { Tallies } from "./tallies.tsx";

export function Result({ viewer }: { viewer: Viewer }) {
  const outcome = viewer.merge.outcome.value;
  const section = useRef<HTMLElement>(null);
  const seen = useRef(outcome);
  // It arrives below the form, where it could go unnoticed. Not a layout effect, which would
  // render and lay it out in one long task.
  useEffect(() => {
    if (outcome === seen.current) return;
    section.current?.focus({ preventScroll: true });
    section.current?.scrollIntoView({ block: "nearest" });
  }, [outcome]);

  if (!outcome) return null;
  return (
    <section ref={section} class="result" aria-label="Result" tabIndex={-1}>
      {"error" in outcome ? (
        <p class="notice tone-warning" role="alert">
          <Icon name="warning" />
          {isCancellation(outcome.error)
            ? "The merge was cancelled."
            : `The merge stopped: ${messageOf(outcome.error)}.`}
        </p>
      ) : (
        <>
          <Verdict viewer={viewer} {...outcome} />
          <GroupedDiagnostics viewer={viewer} findings={outcome.account} />
          <AccountTable inputs={outcome.account.inputs} />
          <Tallies account={outcome.account} />
        </>
      )}
    </section>
  );
}

function inputsGist({ totals: { inputs, ...counts } }: Account): string {
  const parts = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([status, count]) => `${exact(count)} ${status}`);
  return `${quantity(inputs, "input")}: ${parts.join(", ")}`;
}

function Verdict(props: { viewer: Viewer; account: Account; output: File | null }) {
  const { viewer, account, output } = props;
  const outdated = viewer.merge.outdated.value;
  const warns = [account, ...account.inputs].some(({ diagnostics }) =>
    diagnostics.some(({ severity }) => severity !== "note"),
  );
  const tone = !output ? "error" : warns ? "warning" : "ok";
  const readers = account.output?.releases?.read_by ?? [];
  const saveAccount = () => download(new File([asStoredJson(account), "\n"], "account.json"));

  return (
    <div class={`card verdict tone-${tone}`}>
      <Icon name={tone} />
      <div role="status">
        <h2>{output?.name ?? "Nothing was written"}</h2>
        {output && account.output && (
          <p>
            {account.output.format_label} · {quantity(account.output.functions, "function")} ·{" "}
            {fileSize(output.size)} · {inputsGist(account)}
          </p>
        )}
        {readers.length > 0 && (
          <p>Read by {readers.map((by) => `${by.toolchain} ${by.releases}`).join("; ")}</p>
        )}
        {outdated && <p class="outdated">The inputs or options have changed since this merge.</p>}
      </div>
      <div class="actions">
        {output && !outdated && (
          <>
            <button type="button" class="primary" onClick={() => download(output)}>
              <Icon name="drop" />
              Download
            </button>
            <button type="button" onClick={() => viewer.inspectOutput(output)}>
              Open it here
            </button>
          </>
        )}
        <button type="button" onClick={saveAccount}>
          Save the account
        </button>
      </div>
    </div>
  );
}
