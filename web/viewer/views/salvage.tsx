import type { Diagnostic } from "../../engine/types.ts";
import { groupedMessage, quantity } from "../format.ts";
import type { Entry } from "../state/file-set.ts";
import type { Session } from "../state/session.ts";
import { Prose } from "./prose.tsx";
import { useAnswer } from "./use-answer.ts";

interface Props {
  session: Session;
  entry: Entry;
  prospect: Diagnostic;
}

export function Salvage({ session, entry, prospect }: Props) {
  return (
    <p class="remedy">
      <button type="button" class="primary" onClick={() => session.salvage(entry)}>
        Salvage
      </button>
      <span>
        <Prose text={groupedMessage(prospect)} />
        {"unnamed" in prospect.facts && (
          <Lenders session={session} entry={entry} prospect={prospect} />
        )}
      </span>
    </p>
  );
}

/** Tries the salvage, since only some files have the names that it lacks. */
function Lenders({ session, entry: { id, input }, prospect }: Props) {
  const others = session.files.entries.value.filter((other) => other.id !== id && other.input);
  const { value: gained } = useAnswer(
    async (signal) => {
      if (!input || others.length === 0) return 0;
      const namesFrom = others.flatMap((other) => other.input ?? []);
      const { account } = await session.engine.merge(
        [input],
        { salvage: true },
        { signal, namesFrom },
      );
      return (account.inputs[0]?.functions ?? 0) - Number(prospect.facts.recovered);
    },
    [others.map((other) => other.id).join()],
  );
  if (gained === undefined) return null;
  return (
    <span class="note">
      {gained > 0
        ? `The other open files will lend the names of ${quantity(gained, "more function")}.`
        : `${others.length > 0 ? "No other open file has those names. " : ""}For those names, open a whole profile of the same program beside this one.`}
    </span>
  );
}
