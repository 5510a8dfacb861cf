/** An answer as the command writes it, with its counts as strings. */
export const asStoredJson = (answer: object): string =>
  JSON.stringify(answer, (_key, value) => (typeof value === "bigint" ? String(value) : value));

export type Stored<T> = T extends bigint
  ? string
  : T extends object
    ? { [Key in keyof T]: Stored<T[Key]> }
    : T;

/** The same as plain data. */
export const asStored = <T extends object>(answer: T): Stored<T> =>
  JSON.parse(asStoredJson(answer));
