import { useMemo } from "preact/hooks";
import type { OpenedLink, SharedFile, SharedGroup, SharedReport } from "../../../engine/types.ts";
import { fileSize, groupedMessage } from "../../format.ts";
import { ByteSelection, rangeOf } from "../../state/byte-selection.ts";
import type { Session } from "../../state/session.ts";
import { Extent } from "../bytes/bytes-view.tsx";
import { Fields } from "../bytes/fields.tsx";
import { SectionMap } from "../bytes/section-map.tsx";
import { Diagnostics } from "../diagnostics.tsx";
import { Icon } from "../icon.tsx";
import { Prose } from "../prose.tsx";
import { ReleasesCard } from "../summary.tsx";
import { CopyButton } from "./copy-button.tsx";

export function LinkView({ session, link }: { session: Session; link: OpenedLink }) {
  if ("fault" in link)
    return (
      <div class="shared">
        <Diagnostics session={session} diagnostics={[link.fault]} />
      </div>
    );
  return (
    <div class="shared">
      <div class="notice tone-note">
        <Icon name="link" />
        <p>
          This report comes from a link, and the files are not here. Whoever made the link chose
          what it says: read a command before you run it.
        </p>
        <CopyButton label="Copy as Markdown" text={link.markdown} />
      </div>
      <SharedReportView session={session} report={link.report} />
    </div>
  );
}

export function SharedReportView({ session, report }: { session: Session; report: SharedReport }) {
  const about = (file: number) =>
    report.groups.filter((group) => group.file === file).flatMap(({ diagnostics }) => diagnostics);
  return (
    <section class="file-view" aria-label="Shared report">
      <header>
        <h2>{report.tally}</h2>
      </header>
      {report.groups.length > 0 && (
        <ul class="card shared-groups" aria-label="Findings">
          {report.groups.map((group, i) => (
            <Group key={i} group={group} site={session.site.value} />
          ))}
        </ul>
      )}
      <Diagnostics session={session} diagnostics={about(0)} label="Findings across files" />
      {report.evidence.map((file, i) => (
        <Evidence key={i} session={session} file={file} diagnostics={about(file.number)} />
      ))}
    </section>
  );
}

function Group({ group, site }: { group: SharedGroup; site?: string }) {
  const { severity, code, title, extent, file_names } = group;
  return (
    <li class={`tone-${severity}`}>
      <span class="badge">
        <Icon name={severity} />
        {severity}
      </span>{" "}
      <code>
        {site ? (
          <a href={new URL(`errors/${code}.html`, site).href} target="_blank" rel="noreferrer">
            {code}
          </a>
        ) : (
          code
        )}
      </code>{" "}
      <span>
        <Prose text={title} />
      </span>{" "}
      <span class="note">{extent}</span>
      {file_names.length > 0 && <p class="note">{file_names.join(", ")}</p>}
    </li>
  );
}

function Evidence({
  session,
  file,
  diagnostics,
}: {
  session: Session;
  file: SharedFile;
  diagnostics: SharedGroup["diagnostics"];
}) {
  const selection = useMemo(() => {
    const fresh = new ByteSelection();
    const range = diagnostics.map(rangeOf).findLast(Boolean);
    if (range) fresh.select(range);
    return fresh;
  }, [file]);
  return (
    <div class="file-view evidence">
      <header>
        <h3>
          <bdi>{file.name}</bdi>
        </h3>
        <p>
          {file.label} · {fileSize(file.size)}
        </p>
      </header>
      <Diagnostics
        session={session}
        label={`Diagnostics of file ${file.number}`}
        diagnostics={diagnostics}
        file={{ selection, showBytes: (range) => selection.select(range) }}
        remedy={
          file.salvage && (
            <p class="remedy">
              <Prose text={groupedMessage(file.salvage)} />
            </p>
          )
        }
      />
      {file.map.regions.length > 0 && (
        <div class="card bytes">
          <header>
            <h4>Sections and header fields</h4>
            <Extent map={file.map} />
          </header>
          <SectionMap map={file.map} selection={selection} />
          {file.fields.length > 0 && <Fields fields={file.fields} selection={selection} />}
        </div>
      )}
      {file.releases && (
        <div class="overview">
          <ReleasesCard releases={file.releases} label={`Releases of file ${file.number}`} />
        </div>
      )}
    </div>
  );
}
