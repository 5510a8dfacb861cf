import { fileNameOf, hasProfileExtension } from "../inputs.ts";
import { haveSameBytes } from "../reading.ts";
import { type ArchiveLink, Unsupported } from "./entry.ts";

/** Sees the entries of one archive, and throws if unpacking it would lose a run in silence. */
export class LostRuns {
  readonly #profiles = new Map<string, Blob>();
  readonly #fileNames = new Set<string>();
  readonly #targets: string[] = [];

  async addFile(path: string, blob: Blob): Promise<void> {
    this.#fileNames.add(fileNameOf(path));
    if (!hasProfileExtension(path)) return;
    const earlier = this.#profiles.get(path);
    if (earlier && !(await haveSameBytes(earlier, blob)))
      throw new Unsupported(`two different profiles have the name ${fileNameOf(path)}`);
    this.#profiles.set(path, blob);
  }

  addLink({ path, target }: ArchiveLink): void {
    // A link may lead to another link.
    if (fileNameOf(path) !== fileNameOf(target)) this.#fileNames.add(fileNameOf(path));
    if (hasProfileExtension(path)) this.#targets.push(target);
  }

  checkLinks(): void {
    const lacking = this.#targets.find((target) => !this.#fileNames.has(fileNameOf(target)));
    if (lacking) throw new Unsupported(`a link to a profile outside it, ${lacking}`);
  }
}
