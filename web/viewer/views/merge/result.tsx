import { useEffect, useRef } from "preact/hooks";
import { isCancellation, messageOf } from "../../../engine/errors.ts";
import { asStoredJson } from "../../../engine/stored-json.ts";
import type { Account } from "../../../engine/types.ts";
import { download, stemOf } from "../../download.ts";
import { exact, fileSize, quantity } from "../../format.ts";
import type { Merge } from "../../state/merge.ts";
import type { Output } from "../../state/outputs.ts";
import type { Session } from "../../state/session.ts";
import { GroupedDiagnostics } from "../grouped-diagnostics.tsx";
import { Icon } from "../icon.tsx";
import { AccountTable } from "./account-table.tsx";
import { Tallies } from "./tallies.tsx";

/** Whether the user has not gone on to something else in the page around the viewer. */
function hasAttention(element: Element): boolean {
  const hasFocus = (element.getRootNode() as ShadowRoot).activeElement !== null;
  const isInFrame = window !== parent;
  return (
    (hasFocus || document.activeElement === document.body) && (!isInFrame || document.hasFocus())
  );
}

export function Result({ session, merge }: { session: Session; merge: Merge }) {
  const outcome = merge.outcome.value;
  const section = useRef<HTMLElement>(null);
  const seen = useRef(outcome);
  // It arrives below the form, where it could go unnoticed. Not a layout effect, which would
  // render and lay it out in one long task.
  useEffect(() => {
    if (outcome === seen.current || !section.current || !hasAttention(section.current)) return;
    section.current.focus({ preventScroll: true });
    section.current.scrollIntoView({ block: "nearest" });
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
          <Verdict session={session} merge={merge} {...outcome} />
          <GroupedDiagnostics session={session} findings={outcome.account} />
          <AccountTable inputs={outcome.account.inputs} isWritten={!!outcome.output} />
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

function Verdict(props: {
  session: Session;
  merge: Merge;
  account: Account;
  output: Output | null;
}) {
  const { session, merge, account, output } = props;
  const outdated = merge.outdated.value;
  const warns = [account, ...account.inputs].some(({ diagnostics }) =>
    diagnostics.some(({ severity }) => severity !== "note"),
  );
  const tone = !output ? "error" : warns ? "warning" : "ok";
  const readers = account.output?.releases?.read_by ?? [];
  const leftOut = account.output?.functions_left_out;
  const accountName = `${output ? stemOf(output.file.name) : "failed-merge"}.account.json`;
  const saveAccount = () => download(new File([asStoredJson(account), "\n"], accountName));
  const save = (written: Output) => {
    session.drops.remember(written);
    download(written.file);
  };

  return (
    <div class={`card verdict tone-${tone}`}>
      <Icon name={tone} />
      <div role="status">
        <h2>{output?.file.name ?? "Nothing was written"}</h2>
        {output && account.output && (
          <p>
            {account.output.format_label} · {quantity(account.output.functions, "function")} ·{" "}
            {fileSize(output.file.size)} · {inputsGist(account)}
          </p>
        )}
        {!!leftOut && <p>The options left out {quantity(leftOut, "function")}.</p>}
        {readers.length > 0 && (
          <p>Read by {readers.map((by) => `${by.toolchain} ${by.releases}`).join("; ")}</p>
        )}
        {outdated && <p class="outdated">The inputs or options have changed since this merge.</p>}
      </div>
      <div class="actions">
        {output && !outdated && (
          <>
            <button type="button" class="primary" onClick={() => save(output)}>
              <Icon name="drop" />
              Download
            </button>
            <button type="button" onClick={() => session.inspectOutput(output)}>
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
