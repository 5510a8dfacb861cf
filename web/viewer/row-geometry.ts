// Where the rows of a long list of equal rows go. A million of them are taller than browsers let
// an element be, so past a limit the scroll range is compressed and the rows move faster than it.

/** Under Firefox's limit of 17.9 million pixels, and under Chromium's at four times the zoom. */
export const MAX_CONTENT_HEIGHT = 8_000_000;
const OVERSCAN_ROWS = 6;

export interface RowGeometry {
  count: number;
  rowHeight: number;
  /** The height through which rows are seen. */
  viewport: number;
}

export const contentHeight = ({ count, rowHeight }: RowGeometry) =>
  Math.min(count * rowHeight, MAX_CONTENT_HEIGHT);

/** How far the rows move for one pixel of scrolling. */
function speed(geometry: RowGeometry): number {
  const { count, rowHeight, viewport } = geometry;
  const range = contentHeight(geometry) - viewport;
  return range > 0 ? (count * rowHeight - viewport) / range : 1;
}

/** The rows to draw, from `first` up to `end`, and the place of the first within the content. */
export function rowWindow(geometry: RowGeometry, scrollTop: number) {
  const { count, rowHeight, viewport } = geometry;
  const scrolled = Math.max(0, Math.min(scrollTop, contentHeight(geometry) - viewport));
  const travelled = scrolled * speed(geometry);
  const first = Math.max(0, Math.floor(travelled / rowHeight) - OVERSCAN_ROWS);
  const end = Math.min(count, Math.ceil((travelled + viewport) / rowHeight) + OVERSCAN_ROWS);
  return { first, end, top: Math.round(scrolled + first * rowHeight - travelled) };
}

/** The nearest scroll position at which the whole of a row is in view. */
export function scrollTopShowing(geometry: RowGeometry, scrollTop: number, index: number): number {
  const { rowHeight, viewport } = geometry;
  const highest = Math.floor((index * rowHeight) / speed(geometry));
  const lowest = Math.ceil(((index + 1) * rowHeight - viewport) / speed(geometry));
  return Math.min(highest, Math.max(lowest, scrollTop));
}
