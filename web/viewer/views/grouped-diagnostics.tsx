import { useMemo } from "preact/hooks";
import { type DiagnosticGroup, type FindingsOfFiles, groupByCode } from "../diagnostic-groups.ts";
import { exact, groupedMessage } from "../format.ts";
import type { Session } from "../state/session.ts";
import { DiagnosticCard, locationOf } from "./diagnostics.tsx";
import { Pager, usePaging } from "./pager.tsx";
import { Prose } from "./prose.tsx";

const PAGE_OCCURRENCES = 4;

interface Props {
  session: Session;
  findings: FindingsOfFiles;
  label?: string;
}

export function GroupedDiagnostics({ session, findings, label = "Diagnostics" }: Props) {
  const groups = useMemo(() => groupByCode(findings), [findings]);
  if (groups.length === 0) return null;
  return (
    <section class="diagnostics" aria-label={label}>
      {groups.map((group) => (
        <Group key={group.occurrences[0].diagnostic.code} session={session} group={group} />
      ))}
    </section>
  );
}

function Group({ session, group }: { session: Session; group: DiagnosticGroup }) {
  const { occurrences, omitted } = group;
  const paging = usePaging(occurrences.length, PAGE_OCCURRENCES);
  const shown = paging.of(occurrences);
  const advice = [...new Set(shown.flatMap(({ diagnostic }) => diagnostic.advice))];
  const total = occurrences.length + omitted;
  const listed = omitted > 0 ? `, ${exact(occurrences.length)} listed` : "";
  return (
    <DiagnosticCard
      session={session}
      diagnostic={{ ...occurrences[0].diagnostic, advice }}
      aside={total > 1 ? `${exact(total)} times${listed}` : ""}
    >
      <ul class="occurrences">
        {shown.map(({ file, diagnostic }, i) => (
          <li key={i}>
            {file !== undefined && (
              <p class="source">
                <bdi>{file}</bdi> <span>{locationOf(diagnostic)}</span>
              </p>
            )}
            <p class="message">
              <Prose text={groupedMessage(diagnostic)} />
            </p>
          </li>
        ))}
      </ul>
      <Pager paging={paging} />
    </DiagnosticCard>
  );
}
