// The sections and build ids that the page shows of a program, against LLVM's own tools.
import assert from "node:assert/strict";
import { openAsBlob } from "node:fs";
import { dirname, join } from "node:path";
import { Lender } from "../../web/engine/lender.ts";
import { OpenFiles } from "../../web/engine/open-files.ts";
import { ensureLlvmProfdata } from "../setup/llvm.ts";
import { loadCore } from "./readers.ts";
import { execute, type Suite } from "./suite.ts";

interface CoverageCase {
  case: string;
  binaries: string[];
}

const isOfInstrumentation = (section: string) => /^(__llvm_|\.lprf|\.lcov)/.test(section);

async function llvm(tool: string, ...args: string[]): Promise<string> {
  const { status, stdout, stderr } = await execute(join(dirname(ensureLlvmProfdata()), tool), args);
  assert.equal(status, 0, stderr);
  return stdout.toString();
}

/** Each as "name", and with its size if the instrumentation made it. */
const described = (name: string, size: number) =>
  isOfInstrumentation(name) ? `${name} ${size}` : name.toLowerCase().replace(" ", "");

async function sectionsByLlvm(path: string): Promise<string[]> {
  const rows = (await llvm("llvm-objdump", "--section-headers", "--arch=all", path)).matchAll(
    /^ *\d+ (\S+) +([0-9a-f]{8}) [0-9a-f]{8}/gm,
  );
  return [...rows].map(([, name = "", size = ""]) => described(name, Number.parseInt(size, 16)));
}

async function buildIdsByLlvm(path: string, format: string): Promise<string[]> {
  const [tool, args, pattern] = format.startsWith("ELF")
    ? ["llvm-readobj", ["--notes"], /Build ID: (\w+)/g]
    : format.startsWith("Mach-O")
      ? ["llvm-objdump", ["--macho", "--private-headers", "--arch=all"], /^ +uuid (\S+)/gm]
      : format.startsWith("WebAssembly")
        ? ["llvm-objdump", ["--full-contents"], /section build_id:\n((?: \w{4} .*\n)+)/g]
        : ["llvm-readobj", ["--coff-debug-directory"], /PDBGUID: \{(.*)\}/g];
  const ids = [...(await llvm(tool, ...args, path)).matchAll(pattern)].map(([, id = ""]) => id);
  const reversed = (digits: string) => Buffer.from(digits, "hex").reverse().toString("hex");
  return ids.map((id) => {
    // A hex dump, which begins with the length.
    if (format.startsWith("WebAssembly"))
      return id
        .replace(/^ \w{4} (.{35}).*/gm, "$1")
        .replace(/\s/g, "")
        .slice(2);
    // The first three groups of a GUID are little-endian numbers.
    const groups = id
      .split("-")
      .map((group, i) => (format.startsWith("PE") && i < 3 ? reversed(group) : group));
    return groups.join("").toLowerCase();
  });
}

async function compare(path: string): Promise<void> {
  const core = await loadCore();
  const files = new OpenFiles(core, core.ask("limits", {}), new Lender());
  const program = { id: 0, name: path, blob: await openAsBlob(path) };
  const opened = await files.openProgram(program);
  assert("report" in opened);
  const { format_label, binary_ids, diagnostics } = opened.report;
  assert.deepEqual(diagnostics, []);
  assert.deepEqual(binary_ids, await buildIdsByLlvm(path, format_label));
  const { rows } = core.ask("sectionsPage", await files.select({ program }));
  // llvm-objdump lists no data segments. The coverage suites need them to be right.
  const isSegment = (name: string) =>
    format_label.startsWith("WebAssembly") && name.startsWith("__llvm_prf_");
  const sections = rows
    .filter(({ section }) => !isSegment(String(section)))
    .map(({ section, size }) => described(String(section), Number(size)));
  assert.deepEqual(sections.sort(), (await sectionsByLlvm(path)).sort());
}

export const programsSuite: Suite = {
  name: "programs",
  cases: (corpus) =>
    corpus.manifest<CoverageCase>("coverage").flatMap(({ case: folder, binaries }) =>
      binaries
        .filter((file) => !file.endsWith(".a"))
        .map((file) => ({
          name: `${folder}/${file}`,
          check: () => compare(corpus.path(`coverage/${folder}/${file}`)),
        })),
    ),
};
