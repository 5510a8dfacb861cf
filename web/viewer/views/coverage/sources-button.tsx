import { inputsFromFiles } from "../../../engine/inputs.ts";
import type { Coverage } from "../../state/coverage.ts";
import { Icon } from "../icon.tsx";
import { pickFiles } from "../pick-files.ts";

export function SourcesButton({ coverage }: { coverage: Coverage }) {
  return (
    <button
      type="button"
      onClick={({ currentTarget }) =>
        pickFiles(currentTarget, { webkitdirectory: true }, (files) =>
          coverage.sources.pick(inputsFromFiles(files)),
        )
      }
    >
      <Icon name="folder" />
      Choose the folder of sources
    </button>
  );
}
