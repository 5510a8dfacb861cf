import { isCancellation, messageOf } from "../../engine/errors.ts";
import { Prose } from "./prose.tsx";

/** Stands in for an answer that did not come. */
export function Interrupted({ error, retry }: { error: unknown; retry(): void }) {
  return (
    <p class="placeholder" role="alert">
      <span>
        <Prose text={isCancellation(error) ? "Cancelled." : `Not loaded: ${messageOf(error)}`} />
      </span>
      <button type="button" onClick={retry}>
        Try again
      </button>
    </p>
  );
}
