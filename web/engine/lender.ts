// In the worker: files that the core reads when it needs to, while it waits.
import { messageOf } from "./errors.ts";
import { sizeOf } from "./reading.ts";
import type { Input, Loan } from "./types.ts";

/** Each piece is a fresh buffer, so a large range must not come as one. */
const PIECE_BYTES = 8 << 20;

/** A browser's worker has it, and Node has nothing like it. */
declare const FileReaderSync:
  | (new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer })
  | undefined;

type ReadPiece = (start: number, end: number) => Uint8Array;

async function readerOf(blob: Blob): Promise<ReadPiece> {
  if (typeof FileReaderSync === "undefined") {
    const whole = new Uint8Array(await blob.arrayBuffer());
    return (start, end) => whole.subarray(start, end);
  }
  return (start, end) =>
    new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob.slice(start, end)));
}

export class Lender {
  readonly #readers = new Map<number, ReadPiece>();
  #nextId = 0;

  async lend(inputs: readonly Input[]): Promise<Loan[]> {
    const loans: Loan[] = [];
    for (const input of inputs) {
      const id = this.#nextId++;
      const loan: Loan = { id, name: input.name, size: sizeOf(input), isFound: input.isFound };
      try {
        if ("blob" in input) this.#readers.set(id, await readerOf(input.blob));
        else loan.failure = input.failure;
      } catch (error) {
        loan.failure = { kind: "unreadable", detail: messageOf(error) };
      }
      loans.push(loan);
    }
    return loans;
  }

  takeBack(loans: readonly Loan[]): void {
    for (const { id = -1 } of loans) this.#readers.delete(id);
  }

  /** Gives what went wrong, or nothing. */
  readonly read = (id: number, offset: number, into: Uint8Array): string => {
    try {
      for (let done = 0; done < into.length; ) {
        const end = Math.min(done + PIECE_BYTES, into.length);
        const piece = this.#readers.get(id)?.(offset + done, offset + end);
        if (piece?.length !== end - done) return "it is shorter than it was";
        into.set(piece, done);
        done = end;
      }
      return "";
    } catch (error) {
      return messageOf(error) || "it cannot be read";
    }
  };
}
