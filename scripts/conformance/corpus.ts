import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ScriptError } from "../setup/process.ts";

interface Entry {
  file: string;
  oracles: Record<string, string>;
  oracle_stderr: string[];
}

export interface RealEntry extends Entry {
  toolchain: string;
  mode: string;
  oracle_release: string;
  indexed_version: number;
  profiles_in_file: number;
}

export interface PublicEntry extends Entry {
  oracle_exit: number;
}

/** Paths count from the corpus's root, as in "real/clang-22/ir/a.profraw", except in manifests. */
export class Corpus {
  /** What real runtimes wrote, with paths from real/. */
  readonly real: RealEntry[];
  /** The format's public test files, with paths from public/. */
  readonly public: PublicEntry[];

  constructor(readonly root: string) {
    this.real = this.manifest("real");
    this.public = this.manifest("public");
  }

  manifest<T>(set: string): T[] {
    const path = this.path(`${set}/manifest.json`);
    if (!existsSync(path)) throw new ScriptError(`this is not a corpus: ${path} is missing`);
    return JSON.parse(readFileSync(path, "utf8"));
  }

  path(file: string): string {
    return join(this.root, file);
  }

  read(file: string): Buffer {
    return readFileSync(this.path(file));
  }

  /** Every profile of real/ and public/, the oracles' own outputs too. */
  profiles(): string[] {
    const found = ["real", "public"].flatMap((set) =>
      readdirSync(this.path(set), { recursive: true, encoding: "utf8" })
        .filter((file) => /\.prof(raw|data|text)$/.test(file))
        .map((file) => `${set}/${file}`),
    );
    const listed = [
      ...this.real.map(({ file }) => `real/${file}`),
      ...this.public.map(({ file }) => `public/${file}`),
    ];
    return [...new Set([...found, ...listed])].sort();
  }
}
