import { useLayoutEffect, useRef } from "preact/hooks";
import type { Field } from "../../../engine/types.ts";
import { exact } from "../../format.ts";
import type { ByteSelection } from "../../state/byte-selection.ts";

export function Fields({ fields, selection }: { fields: Field[]; selection: ByteSelection }) {
  const list = useRef<HTMLUListElement>(null);
  const range = selection.range.value;
  // Not scrollIntoView, which would move the whole page too.
  useLayoutEffect(() => {
    const box = list.current;
    if (!box) return;
    const pressed = box.querySelector<HTMLElement>("[aria-pressed=true]");
    const isPast = range && fields.every(({ offset }) => offset < range.offset);
    const top = pressed?.offsetTop ?? (isPast ? box.scrollHeight : 0);
    const isInView = top >= box.scrollTop && top + 24 <= box.scrollTop + box.clientHeight;
    if (!isInView) box.scrollTop = top - box.clientHeight / 3;
  }, [fields, range]);

  if (fields.length === 0) return <p class="placeholder">These bytes have no known fields.</p>;
  return (
    <ul ref={list} class="fields" aria-label="Fields">
      {fields.map((field, i) => (
        <li key={`${field.offset} ${field.name}`}>
          {field.owner && field.owner !== fields[i - 1]?.owner && (
            <p class="eyebrow" title={field.owner}>
              {field.owner}
            </p>
          )}
          <button
            type="button"
            aria-pressed={selection.touches(field)}
            onClick={() => selection.select({ offset: field.offset, length: field.length })}
          >
            <span class="offset">{exact(field.offset)}</span> <span>{field.name}</span>{" "}
            <code title={field.value}>{field.value}</code>
          </button>
        </li>
      ))}
    </ul>
  );
}
