/** Several files as one input, which cpp/fuzz/pieces.hpp takes apart. */
export const joined = (...pieces: Buffer[]) =>
  Buffer.concat(pieces.flatMap((piece) => [Buffer.from("<next file>"), piece]).slice(1));
