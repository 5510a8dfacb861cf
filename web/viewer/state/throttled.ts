/** Passes the first value on at once, and after that the latest, once in each interval. */
export function throttled<T>(intervalMs: number, pass: (value: T) => void): (value: T) => void {
  let isResting = false;
  let waiting: [T] | undefined;
  function offer(value: T): void {
    waiting = isResting ? [value] : undefined;
    if (isResting) return;
    isResting = true;
    setTimeout(() => {
      isResting = false;
      if (waiting) offer(...waiting);
    }, intervalMs);
    pass(value);
  }
  return offer;
}
