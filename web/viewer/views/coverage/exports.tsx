import { useState } from "preact/hooks";
import type { CoverageDocument } from "../../../engine/documents.ts";
import { isCancellation, messageOf } from "../../../engine/errors.ts";
import { download } from "../../download.ts";
import { Icon } from "../icon.tsx";

const EXPORTS = [
  { label: "lcov", format: "lcov", name: "coverage.lcov", embedSources: false },
  { label: "Cobertura", format: "cobertura", name: "coverage.xml", embedSources: false },
  { label: "Markdown", format: "markdown", name: "coverage.md", embedSources: false },
  { label: "JSON", format: "json", name: "coverage.json", embedSources: false },
  {
    label: "JSON with sources",
    format: "json",
    name: "coverage-with-sources.json",
    embedSources: true,
  },
] as const;

export function Exports({
  document,
  hasSources,
}: {
  document: CoverageDocument;
  hasSources: boolean;
}) {
  const [failure, setFailure] = useState("");

  async function save({ format, name, embedSources }: (typeof EXPORTS)[number]) {
    setFailure("");
    try {
      download(new File([await document.export(format, { embedSources })], name));
    } catch (error) {
      if (!isCancellation(error)) setFailure(`Not exported: ${messageOf(error)}`);
    }
  }

  return (
    <span class="exports">
      {failure && <span role="alert">{failure}</span>}
      {EXPORTS.filter(({ embedSources }) => hasSources || !embedSources).map((one) => (
        <button
          key={one.label}
          type="button"
          class="quiet"
          aria-label={`Export as ${one.label}`}
          onClick={() => save(one)}
        >
          <Icon name="drop" />
          {one.label}
        </button>
      ))}
    </span>
  );
}
