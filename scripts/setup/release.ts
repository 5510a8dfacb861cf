// Packs what `npm run build` made into the files of a release.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { machine, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { run } from "./process.ts";
import { NATIVE_CLI } from "./products.ts";
import { STANDALONE_VIEWER } from "./standalone.ts";
import { ensureToolchain } from "./toolchain.ts";

/** Without the version, so that the address of the latest release stays the same. */
export const RELEASE_FILES = {
  command: `proflens-${process.platform}-${machine()}.tar.gz`,
  package: "proflens-npm.tgz",
  site: "proflens-site.tar.gz",
  viewer: "proflens-viewer.html",
};

/** What the command prints for the places where shells and `man` look. */
const GENERATED = {
  "share/man/man1/proflens.1": ["man"],
  "share/bash-completion/completions/proflens": ["completions", "bash"],
  "share/zsh/site-functions/_proflens": ["completions", "zsh"],
  "share/fish/vendor_completions.d/proflens.fish": ["completions", "fish"],
};

/** An archive with one folder of this name, which `fill` fills. */
function packFolder(name: string, archive: string, fill: (folder: string) => void): void {
  const stage = mkdtempSync(join(tmpdir(), "proflens-release-"));
  fill(join(stage, name));
  // An entry for a folder would change the mode of a user's own, or replace a link to one.
  const files = readdirSync(stage, { recursive: true, encoding: "utf8" })
    .filter((path) => !statSync(join(stage, path)).isDirectory())
    .sort();
  run("tar", ["-czf", archive, "--owner=0", "--group=0", "--numeric-owner", "-C", stage, ...files]);
  rmSync(stage, { recursive: true });
}

function fillWithCommand(folder: string): void {
  cpSync(dirname(NATIVE_CLI), join(folder, "bin"), { recursive: true, verbatimSymlinks: true });
  run(ensureToolchain().program("llvm-strip"), [join(folder, "bin/proflens")]);
  cpSync("LICENSE", join(folder, "share/doc/proflens/LICENSE"));
  cpSync("docs", join(folder, "share/doc/proflens"), { recursive: true });
  for (const [path, args] of Object.entries(GENERATED)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), execFileSync(NATIVE_CLI, args));
  }
}

function fillWithSite(folder: string): void {
  cpSync("dist/site", folder, { recursive: true });
  cpSync("LICENSE", join(folder, "LICENSE"));
}

/** As `npm pack` would, but without the scripts that build it, of which npm would warn each user. */
function fillWithPackage(folder: string): void {
  const listing = execFileSync("npm", ["pack", "--json", "--dry-run", "--ignore-scripts"]);
  const packs = Object.values<{ files: { path: string }[] }>(JSON.parse(listing.toString()));
  for (const { path } of packs.flatMap(({ files }) => files)) cpSync(path, join(folder, path));
  const { scripts, devDependencies, imports, ...manifest } = JSON.parse(
    readFileSync("package.json", "utf8"),
  );
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
}

/** Writes the files, and their checksums as SHA256SUMS, into an empty folder. */
export function packRelease(folder: string): void {
  const at = (name: string) => join(folder, name);
  packFolder("proflens", at(RELEASE_FILES.command), fillWithCommand);
  packFolder("proflens-site", at(RELEASE_FILES.site), fillWithSite);
  packFolder("package", at(RELEASE_FILES.package), fillWithPackage);
  cpSync(STANDALONE_VIEWER, at(RELEASE_FILES.viewer));
  const checksumOf = (name: string) =>
    createHash("sha256")
      .update(readFileSync(at(name)))
      .digest("hex");
  const lines = Object.values(RELEASE_FILES).map((name) => `${checksumOf(name)}  ${name}\n`);
  writeFileSync(at("SHA256SUMS"), lines.join(""));
}
