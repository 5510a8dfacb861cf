import { useLayoutEffect, useState } from "preact/hooks";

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

  return { ...answer, retry: () => setAttempt(attempt + 1) };
}
