import { batch, computed, signal } from "@preact/signals";
import type { Profile } from "../../engine/documents.ts";
import type { FunctionFilter, FunctionRow, Layer, Query, SortKey } from "../../engine/types.ts";

export const PAGE_ROWS = 128;
const KEPT_PAGES = 16;

const FILE_ORDER: Query = { search: "", sort: "file", descending: false };

/** A search as it was typed or pasted can have spaces around it. */
export const trimmed = <T extends { search?: string }>(query: T): T => ({
  ...query,
  search: query.search?.trim(),
});

/** The rows that one query has given so far. */
interface Results {
  query: Query;
  total: number;
  pages: ReadonlyMap<number, FunctionRow[]>;
}

/** A window on one profile's functions: the query, and the pages of rows near the viewport. */
export class FunctionList {
  readonly query = signal(FILE_ORDER);
  /** Those of the previous query stay up until the first page of the new one arrives. */
  readonly results = signal<Results | undefined>(undefined);
  readonly failure = signal<{ error: unknown } | undefined>(undefined);
  readonly outdated = computed(() => this.results.value?.query !== this.query.value);
  /** The function whose detail is shown. It outlives a change of query. */
  readonly selectedId = signal<number | undefined>(undefined);

  readonly #profile: Pick<Profile, "functions">;
  readonly #requests = new Map<number, AbortController>();

  constructor(profile: Pick<Profile, "functions">) {
    this.#profile = profile;
  }

  row(index: number): FunctionRow | undefined {
    return this.results.value?.pages.get(Math.floor(index / PAGE_ROWS))?.[index % PAGE_ROWS];
  }

  search(search: string): void {
    this.#ask({ ...this.query.value, search });
  }

  filter(filter: FunctionFilter): void {
    this.#ask({ ...this.query.value, filter });
  }

  /** Without one, the records of both. */
  chooseLayer(layer?: Layer): void {
    this.#ask({ ...this.query.value, layer });
  }

  /** Puts a query in place for when the table is next shown. */
  prepare(change: Partial<Query>): void {
    this.query.value = { ...FILE_ORDER, ...change };
  }

  /** Steps through the column's natural order, its reverse, and the order of the file. */
  cycleSort(sort: SortKey): void {
    const query = this.query.value;
    const natural = sort !== "name";
    if (query.sort !== sort) this.#ask({ ...query, sort, descending: natural });
    else if (query.descending === natural) this.#ask({ ...query, descending: !natural });
    else this.#ask({ ...query, sort: "file", descending: false });
  }

  reload(): void {
    this.#ask({ ...this.query.peek() });
  }

  /** Fetches the rows from `first` up to `end`, and withdraws requests for any others. */
  show(first: number, end: number): void {
    if (this.outdated.peek() || this.failure.peek()) return;
    const low = Math.floor(first / PAGE_ROWS);
    const high = Math.floor((end - 1) / PAGE_ROWS);
    this.#withdraw((page) => page < low || page > high);
    for (let page = low; page <= high; page++) {
      if (!this.results.peek()?.pages.has(page) && !this.#requests.has(page)) this.#fetch(page);
    }
  }

  dispose(): void {
    this.#withdraw(() => true);
  }

  #ask(query: Query): void {
    this.dispose();
    batch(() => {
      this.query.value = query;
      this.failure.value = undefined;
    });
    this.#fetch(0);
  }

  #withdraw(unwanted: (page: number) => boolean): void {
    for (const [page, request] of this.#requests) {
      if (!unwanted(page)) continue;
      request.abort();
      this.#requests.delete(page);
    }
  }

  async #fetch(page: number): Promise<void> {
    const query = this.query.peek();
    const request = new AbortController();
    this.#requests.set(page, request);
    try {
      const range = { first: page * PAGE_ROWS, count: PAGE_ROWS };
      const { total, rows } = await this.#profile.functions(trimmed(query), range, request.signal);
      if (request.signal.aborted) return;
      const earlier = this.results.peek();
      const kept = earlier?.query === query ? [...earlier.pages].slice(1 - KEPT_PAGES) : [];
      this.results.value = { query, total, pages: new Map([...kept, [page, rows]]) };
    } catch (error) {
      if (!request.signal.aborted) this.failure.value = { error };
    } finally {
      if (!request.signal.aborted) this.#requests.delete(page);
    }
  }
}
