import { useMemo } from "preact/hooks";
import type { OpenedLink, SharedFile, SharedGroup, SharedReport } from "../../../engine/types.ts";
import { fileSize } from "../../format.ts";
import { ByteSelection, rangeOf } from "../../state/byte-selection.ts";
import type { Viewer } from "../../state/viewer.ts";
import { Extent } from "../bytes/bytes-view.tsx";
import { Fields } from "../bytes/fields.tsx";
import { SectionMap } from "../bytes/section-map.tsx";
import { Diagnostics } from "../diagnostics.tsx";
import { Icon } from "../icon.tsx";
import { Prose } from "../prose.tsx";
import { ReleasesCard } from "../summary.tsx";
import { CopyButton } from "./copy-button.tsx";

export function LinkView({ viewer, link }: { viewer: Viewer; link: OpenedLink }) {
  if ("fault" in link)
    return (
      <div class="shared">
        <Diagnostics viewer={viewer} diagnostics={[link.fault]} />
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
      <SharedReportView viewer={viewer} report={link.report} />
    </div>
  );
}

export function SharedReportView({ viewer, report }: { viewer: Viewer; report: SharedReport }) {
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
            <Group key={i} group={group} />
          ))}
        </ul>
      )}
      <Diagnostics viewer={viewer} diagnostics={about(0)} label="Findings across files" />
      {report.evidence.map((file, i) => (
        <Evidence key={i} viewer={viewer} file={file} diagnostics={about(file.number)} />
      ))}
    </section>
  );
}

function Group({ group: { severity, code, title, extent, file_names } }: { group: SharedGroup }) {
  return (
    <li class={`tone-${severity}`}>
      <span class="badge">
        <Icon name={severity} />
        {severity}
      </span>{" "}
      <code>{code}</code>{" "}
      <span>
        <Prose text={title} />
      </span>{" "}
      <span class="note">{extent}</span>
      {file_names.length > 0 && <p class="note">{file_names.join(", ")}</p>}
    </li>
  );
}

function Evidence({
  viewer,
  file,
  diagnostics,
}: {
  viewer: Viewer;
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
        viewer={viewer}
        label={`Diagnostics of file ${file.number}`}
        diagnostics={diagnostics}
        file={{ selection, showBytes: (range) => selection.select(range) }}
        remedy={
          file.salvage && (
            <p class="remedy">
              <Prose text={file.salvage.message} />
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
