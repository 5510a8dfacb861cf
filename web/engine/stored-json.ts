/** An answer as the command writes it, with its counts as strings. */
export const asStoredJson = (answer: object): string =>
  JSON.stringify(answer, (_key, value) => (typeof value === "bigint" ? String(value) : value));
