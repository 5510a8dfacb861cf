import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findOnPath, run, ScriptError, succeeds } from "./process.ts";
import type { Toolchain } from "./toolchain.ts";

// Debian 13 carries the zlib release that Emscripten's port asks for.
const DEBIAN_SUITE = "trixie";
const DEBIAN_ARCHIVE = "zlib_1.3.dfsg+really1.3.1.orig.tar.gz";
const DEBIAN_SHA256 = "60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb";
const PORT_URL = "https://github.com/madler/zlib/archive/refs/tags/v1.3.1.tar.gz";
const DOWNLOAD_TIMEOUT_MS = 120_000;

export function debianMirror(): string | undefined {
  const sources = ["indextargets", "--no-release-info", "--format", "$(REPO_URI)"];
  return execFileSync("apt-get", sources, { encoding: "utf8" })
    .split("\n")
    .find((address) => address.endsWith("/debian/"));
}

/** Uses private apt lists, so it needs no root and leaves the machine's own lists alone. */
function downloadFromDebian(folder: string): string {
  const mirror = findOnPath("apt-get") && debianMirror();
  if (!mirror) {
    throw new ScriptError(
      `Emscripten could not download ${PORT_URL}, and this machine has no Debian mirror to take zlib from`,
    );
  }
  for (const part of ["sources", "lists/partial", "cache"]) {
    mkdirSync(join(folder, part), { recursive: true });
  }
  // The pinned SHA-256 vouches for the archive, so the suite's signing key is not needed.
  const source = `deb-src [trusted=yes] ${mirror} ${DEBIAN_SUITE} main\n`;
  writeFileSync(join(folder, "sources", "zlib.list"), source);
  const options = [
    "Dir::Etc::sourcelist=/dev/null",
    `Dir::Etc::sourceparts=${folder}/sources`,
    `Dir::State::lists=${folder}/lists`,
    `Dir::Cache=${folder}/cache`,
  ].flatMap((option) => ["-o", option]);
  run("apt-get", ["-qq", ...options, "update"]);
  run("apt-get", ["-qq", ...options, "source", "--download-only", "zlib"], { cwd: folder });

  const archive = join(folder, DEBIAN_ARCHIVE);
  if (createHash("sha256").update(readFileSync(archive)).digest("hex") !== DEBIAN_SHA256) {
    throw new ScriptError(`${DEBIAN_ARCHIVE} does not have the expected SHA-256`);
  }
  return archive;
}

function seedPort(portFolder: string): void {
  const scratch = mkdtempSync(join(tmpdir(), "proflens-zlib-"));
  try {
    const archive = downloadFromDebian(scratch);
    mkdirSync(portFolder, { recursive: true });
    run("tar", ["-xzf", archive, "-C", portFolder]);
    // Emscripten takes a port as downloaded when this marker holds its address.
    writeFileSync(join(portFolder, ".emscripten_url"), `${PORT_URL}\n`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

export function ensureZlibPort({ program, env }: Toolchain): void {
  const cache = env.EM_CACHE ?? "";
  if (existsSync(join(cache, "sysroot/lib/wasm32-emscripten/libz.a"))) return;
  console.log("Building Emscripten's zlib port");
  const build = ["build", "zlib"];
  if (
    succeeds(program("embuilder"), build, { env, stdio: "ignore", timeout: DOWNLOAD_TIMEOUT_MS })
  ) {
    return;
  }
  console.log("The port's download failed: taking the same release from Debian's sources");
  seedPort(join(cache, "ports", "zlib"));
  run(program("embuilder"), build, { env });
}
