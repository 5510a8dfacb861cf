import { batch, signal } from "@preact/signals";
import type { ByteRange, Diagnostic } from "../../engine/types.ts";

export const ROW_BYTES = 16;
export const PAGE_BYTES = 16 * ROW_BYTES;
/** What stands before a fault often explains it. */
const LEAD_BYTES = 4 * ROW_BYTES;

/** An empty range is a place, such as the end of a file, and stands for the byte that follows. */
const endOf = ({ offset, length }: ByteRange) => offset + Math.max(1, length);

export const overlap = (a: ByteRange, b: ByteRange) => a.offset < endOf(b) && b.offset < endOf(a);

export const rangeOf = ({ offset, length = 0 }: Diagnostic): ByteRange | undefined =>
  offset === undefined ? undefined : { offset, length };

const rowOf = (offset: number) => Math.max(0, offset - (offset % ROW_BYTES));

/** The one selection that diagnostics, sections, fields and the hex dump share. */
export class ByteSelection {
  readonly range = signal<ByteRange | undefined>(undefined);
  /** The offset of the first byte on show. */
  readonly pageStart = signal(0);

  /** Turns the page only if the range does not begin on this one. */
  select(range: ByteRange): void {
    const start = this.pageStart.peek();
    batch(() => {
      this.range.value = range;
      if (range.offset < start || range.offset >= start + PAGE_BYTES) {
        this.pageStart.value = rowOf(range.offset - LEAD_BYTES);
      }
    });
  }

  /** For a file that should have `size` bytes. */
  turn(pages: number, size: number): void {
    const wanted = this.pageStart.peek() + pages * PAGE_BYTES;
    if (wanted < size) this.pageStart.value = rowOf(wanted);
  }

  touches(range?: ByteRange): boolean {
    const selected = this.range.value;
    return !!range && !!selected && overlap(range, selected);
  }
}
