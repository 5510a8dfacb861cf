import { createContext } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";
import type { Session } from "../state/session.ts";

export const Retries = createContext<Pick<Session, "retries" | "retry"> | undefined>(undefined);

/** One Cancel can stop many views, so one retry starts them all. Gives that retry. */
export function useRetry(hasFailed: boolean, again: () => void): () => void {
  const session = useContext(Retries);
  useLayoutEffect(() => void (hasFailed && again()), [session?.retries.value]);
  return session ? () => session.retry() : again;
}

/** The answer to the latest question. The previous one stays up until it arrives. */
export function useAnswer<T>(ask: (signal: AbortSignal) => Promise<T>, inputs: unknown[]) {
  const [answer, setAnswer] = useState<{ value?: T; failure?: { error: unknown } }>({});
  const [attempt, setAttempt] = useState(0);

  useLayoutEffect(() => {
    const question = new AbortController();
    const { signal } = question;
    ask(signal).then(
      (value) => signal.aborted || setAnswer({ value }),
      (error) => signal.aborted || setAnswer({ failure: { error } }),
    );
    return () => question.abort();
  }, [...inputs, attempt]);

  return { ...answer, retry: useRetry(!!answer.failure, () => setAttempt(attempt + 1)) };
}
