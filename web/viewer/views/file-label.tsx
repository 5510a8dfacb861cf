import type { FileReport } from "../../engine/types.ts";
import { quantity } from "../format.ts";
import { type Entry, statusOf } from "../state/file-set.ts";
import { Icon } from "./icon.tsx";
import { STATUSES } from "./status.tsx";

function gist({ status, diagnostics, format, format_label, functions, heap }: FileReport): string {
  const fault = diagnostics.find(({ severity }) => severity === status)?.code;
  const content =
    heap && !functions ? quantity(heap.sites, "site") : quantity(functions ?? 0, "function");
  if (!fault) return `${format_label} · ${content}`;
  return format ? `${fault} · ${format_label}` : fault;
}

/** Its folders give way first, then the signature that `%m` puts at its end, and last the rest. */
export function FileName({ name }: { name: string }) {
  const [, folders, middle, signature] = name.match(/^(.*\/)?(.*?)(\d{12,}_\d+\..*)?$/s) ?? [];
  return (
    <span class="file-name" title={name}>
      {folders && (
        <span class="folders">
          <bdi>{folders}</bdi>
        </span>
      )}
      <span>
        <bdi>{middle}</bdi>
      </span>
      {signature && <span class="signature">{signature}</span>}
    </span>
  );
}

/** The content of a `.file`. */
export function FileLabel({ entry }: { entry: Entry }) {
  const { name, report } = entry;
  const status = statusOf(entry);
  return (
    <>
      <Icon name={status} />
      <FileName name={name} />
      <span class="file-facts">
        {report && <span class="visually-hidden">{STATUSES[status].label}: </span>}
        {report ? gist(report) : STATUSES.unchecked.label}
      </span>
    </>
  );
}
