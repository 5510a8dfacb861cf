import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { MergeProgress } from "../../../engine/types.ts";
import { exact, quantity } from "../../format.ts";
import { isRun } from "../../state/file-set.ts";
import type { Session } from "../../state/session.ts";
import { Icon } from "../icon.tsx";
import { Interrupted } from "../interrupted.tsx";
import { useAnswer } from "../use-answer.ts";
import { CopyButton } from "./copy-button.tsx";
import { SharedReportView } from "./shared-report.tsx";

export function ShareDialog({ session, site }: { session: Session; site: string }) {
  const { engine, files, checks } = session;
  const dialog = useRef<HTMLDialogElement>(null);
  const [hasNames, setHasNames] = useState(false);
  const [progress, onProgress] = useState<MergeProgress>();
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const { value, failure, retry } = useAnswer(async (signal) => {
    // A link has the details of the first file with each code, so the one in view goes first.
    const shown = files.selected.peek();
    const others = files.entries.peek().filter((entry) => entry !== shown && isRun(entry));
    const inputs = [shown, ...others].flatMap((entry) => entry?.input ?? []);
    const links =
      session.shownMode.peek() === "coverage" && !files.storedCoverage.peek()
        ? await session.coverage.document.peek().links(site, signal)
        : await engine.share(inputs, checks.llvm.peek(), site, { signal, onProgress });
    // The preview is made from the link itself, so it cannot show more or less than is shared.
    const open = async (link: string) => ({
      link,
      opened: await engine.ask("openLink", { link }, undefined, signal),
    });
    return { plain: await open(links.plain), named: await open(links.named) };
  }, []);
  const { link, opened } = value?.[hasNames ? "named" : "plain"] ?? {};

  return (
    <dialog
      ref={dialog}
      class="share-dialog"
      aria-labelledby="share-title"
      onClose={() => {
        session.isSharing.value = false;
      }}
    >
      <header>
        <h2 id="share-title">Share this diagnosis</h2>
        <button
          type="button"
          class="quiet"
          aria-label="Close"
          onClick={() => dialog.current?.close()}
        >
          <Icon name="close" />
        </button>
      </header>
      <p>
        The report travels inside the link, after its <code>#</code>, so no server sees or stores
        it. The files stay here.
      </p>
      <label class="switch">
        <input
          type="checkbox"
          checked={hasNames}
          onChange={(event) => setHasNames(event.currentTarget.checked)}
        />
        Add the names of files and functions, binary ids and quoted text
      </label>
      {failure && <Interrupted error={failure.error} retry={retry} />}
      {!value && !failure && (
        <p class="placeholder">
          {progress
            ? `Read ${exact(progress.done)} of ${quantity(progress.total, "file")}`
            : "Reading…"}
        </p>
      )}
      {link && opened && "report" in opened && (
        <>
          <input
            readOnly
            aria-label="Link"
            value={link}
            onFocus={(event) => event.currentTarget.select()}
          />
          <div class="actions">
            <CopyButton label="Copy link" text={link} isPrimary />
            <CopyButton label="Copy as Markdown" text={opened.markdown} />
            <span class="note">{quantity(link.length, "character")}</span>
          </div>
          <div class="preview">
            <p class="eyebrow">All that the link holds, as its reader will see it</p>
            <SharedReportView session={session} report={opened.report} />
          </div>
        </>
      )}
    </dialog>
  );
}
