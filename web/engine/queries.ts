// How the core is asked, for any of the queries that it declares.
import type { CompareOptions, CoverageSubject, Input, Queries } from "./types.ts";

export type QueryName = {
  [Name in keyof Queries]: Queries[Name] extends { answer: unknown } ? Name : never;
}[keyof Queries];
/** A query whose answer is a file. */
export type DownloadName = Exclude<keyof Queries, QueryName>;
export type Request<Name extends keyof Queries> = Queries[Name]["request"];
export type Answer<Name extends QueryName> = Queries[Name]["answer"];

export type FileSubject<File = Input> =
  | { profile: File; namesFrom?: readonly File[] }
  | { program: File }
  | { base: File; next: File; options: CompareOptions };

/** What a query is about. */
export type Subject = FileSubject | { coverage: CoverageSubject };

export interface Asker {
  ask<Name extends QueryName>(
    name: Name,
    request: Request<Name>,
    subject?: Subject,
    signal?: AbortSignal,
  ): Promise<Answer<Name>>;
  download<Name extends DownloadName>(
    name: Name,
    request: Request<Name>,
    subject: Subject,
    signal?: AbortSignal,
  ): Promise<Blob>;
}
