import type { ComponentType } from "preact";
import { Interrupted } from "./interrupted.tsx";
import { useAnswer } from "./use-answer.ts";

/** A view whose code is fetched when it is first shown, to keep a first visit small. */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  let loaded: ComponentType<Props> | undefined;
  const fetchCode = async () => {
    loaded = await load();
  };
  function OnDemand(props: Props) {
    const { failure, retry } = useAnswer(fetchCode, []);
    const View = loaded;
    if (View) return <View {...props} />;
    return failure ? <Interrupted error={failure.error} retry={retry} /> : null;
  }
  /** A failure shows only when the view is needed. */
  OnDemand.preload = () => void fetchCode().catch(() => {});
  return OnDemand;
}
