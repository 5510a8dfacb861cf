import { useState } from "preact/hooks";
import type { Samples } from "../../../engine/documents.ts";
import type { SampledBody } from "../../../engine/types.ts";
import { brief, exact, percent } from "../../format.ts";
import { Icon } from "../icon.tsx";
import { Interrupted } from "../interrupted.tsx";
import { useAnswer } from "../use-answer.ts";

const CALLEES_AT_ONCE = 50;

interface Props {
  samples: Samples;
  /** Of the function that all of these are inlined in. */
  id: number;
  body: SampledBody;
  shown: SampledBody;
  onChoose(body: SampledBody): void;
}

/** A function or a callee and, once it is unfolded, what is inlined in it. */
export function CalleeTree(props: Props) {
  const { body, shown, onChoose } = props;
  const [isOpen, setOpen] = useState(body.body === 0);
  return (
    <>
      <div class="callee" aria-current={body.body === shown.body}>
        {body.callees > 0 && (
          <button
            type="button"
            class="quiet"
            aria-expanded={isOpen}
            aria-label={`Callees of ${body.function}`}
            onClick={() => setOpen(!isOpen)}
          >
            <Icon name="next" />
          </button>
        )}
        <button type="button" class="link" title={body.function} onClick={() => onChoose(body)}>
          {body.place && <small>{body.place}</small>} {body.function}
        </button>
        <span
          class="heat"
          style={{ "--share": Math.min(1, body.share) }}
          title={`${exact(body.total)} samples, ${percent(body.share)} of the function`}
        >
          {brief(body.total)}
        </span>
      </div>
      {isOpen && <Callees {...props} />}
    </>
  );
}

function Callees(props: Props) {
  const { samples, id, body } = props;
  const [count, setCount] = useState(CALLEES_AT_ONCE);
  const { value, failure, retry } = useAnswer(
    (signal) => samples.body(id, body.body, { first: 0, count }, signal),
    [count],
  );
  if (failure) return <Interrupted error={failure.error} retry={retry} />;
  return (
    <ul>
      {value?.inlined.map((callee) => (
        <li key={callee.body}>
          <CalleeTree {...props} body={callee} />
        </li>
      ))}
      {count < body.callees && (
        <li>
          <button type="button" class="link" onClick={() => setCount(4 * count)}>
            {exact(body.callees - count)} more
          </button>
        </li>
      )}
    </ul>
  );
}
