import type { Session } from "../state/session.ts";
import { GroupedDiagnostics } from "./grouped-diagnostics.tsx";

/** The findings that belong to no one file, as one line. They matter only if the files are merged. */
export function Together({ session }: { session: Session }) {
  const together = session.checks.together.value;
  // The list of files tells of those that were set aside.
  const diagnostics = together?.diagnostics.filter(({ code }) => code !== "set-aside") ?? [];
  if (diagnostics.length === 0) return null;
  const codes = new Set(diagnostics.map(({ code }) => code));
  const wouldFail = diagnostics.some(({ severity }) => severity === "error");
  return (
    <section class="together" aria-label="Across files">
      <details>
        <summary>
          <strong>Across files:</strong> a merge of them all would{" "}
          {wouldFail ? "stop at" : "warn of"} {[...codes].join(", ")}
        </summary>
        <GroupedDiagnostics
          session={session}
          findings={{ ...together, diagnostics }}
          label="Findings across files"
        />
      </details>
    </section>
  );
}
