import { useState } from "preact/hooks";
import { isCancellation, messageOf } from "../../engine/errors.ts";
import type { ExportFormat } from "../../engine/types.ts";
import { download } from "../download.ts";
import { Icon } from "./icon.tsx";

/** `name` is that of the table, and of the file without its extension. */
export function ExportButtons({
  name,
  write,
}: {
  name: string;
  write(format: ExportFormat): Promise<Blob>;
}) {
  const [failure, setFailure] = useState("");

  async function save(format: ExportFormat) {
    setFailure("");
    try {
      download(
        new File([await write(format)], `${name.toLowerCase().replaceAll(" ", "-")}.${format}`),
      );
    } catch (error) {
      if (!isCancellation(error)) setFailure(`Not exported: ${messageOf(error)}`);
    }
  }

  return (
    <span class="exports">
      {failure && <span role="alert">{failure}</span>}
      {(["csv", "json"] as const).map((format) => (
        <button
          key={format}
          type="button"
          class="quiet"
          aria-label={`Export ${name} as ${format.toUpperCase()}`}
          onClick={() => save(format)}
        >
          <Icon name="drop" />
          {format.toUpperCase()}
        </button>
      ))}
    </span>
  );
}
