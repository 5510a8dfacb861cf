import { Icon } from "./icon.tsx";

/** Of a checked file, then of a merge's input. */
export const STATUSES = {
  error: { label: "Error", tone: "error" },
  warning: { label: "Warning", tone: "warning" },
  ok: { label: "Healthy", tone: "ok" },
  unchecked: { label: "Not checked", tone: "unchecked" },
  rejected: { label: "Rejected", tone: "error" },
  salvaged: { label: "Salvaged", tone: "warning" },
  merged: { label: "Merged", tone: "ok" },
  unmerged: { label: "Not merged", tone: "empty" },
  repeated: { label: "Repeated", tone: "empty" },
  empty: { label: "Empty", tone: "empty" },
} as const;

export type Status = keyof typeof STATUSES;

export function StatusBadge({ status }: { status: Status }) {
  const { label, tone } = STATUSES[status];
  return (
    <span class={`badge tone-${tone}`}>
      <Icon name={tone} />
      {label}
    </span>
  );
}
