import type { EntryStatus } from "../state/file-set.ts";
import { Icon } from "./icon.tsx";

export const STATUS_LABELS: Record<EntryStatus, string> = {
  error: "Error",
  warning: "Warning",
  ok: "Healthy",
  unchecked: "Not checked",
};

export function StatusBadge({ status }: { status: EntryStatus }) {
  return (
    <span class={`badge tone-${status}`}>
      <Icon name={status} />
      {STATUS_LABELS[status]}
    </span>
  );
}
