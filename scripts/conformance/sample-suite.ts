// Sample profiles and `order`, against llvm-profdata's recorded answers. Where proflens differs on
// purpose, `check` says how, and holds it to that.
import assert from "node:assert/strict";
import { ensureLlvmProfdata } from "../setup/llvm.ts";
import {
  type Answer,
  type AnsweredEntry,
  answerOf,
  inBothBuilds,
  isAmong,
  outputFor,
  outputOf,
  type Run,
  runnerOf,
  wordsOf,
} from "./answers.ts";
import type { Corpus } from "./corpus.ts";
import type { Case, Suite } from "./suite.ts";

const ORACLE = 22;
const AS_TEXT = ["merge", "--sample", "--text", "--extbinary-write-vtable-type-prof", "-o", "-"];

/** Before 18, hashes were sorted as text, and 13 printed attributes of 0 and had another order. */
function inAnyOrder(text: string): string[] {
  const functions = text.replace(/^ +!Attributes: 0\n/gm, "").split(/^(?=\S)/m);
  const sortedWords = (line: string) => line.split(" ").sort().join(" ");
  return functions.map((one) => one.split("\n").map(sortedWords).sort().join("\n")).sort();
}

/** LLVM's answer depends on the order of the inputs. Ours is this one of them, in either order. */
const WINNING_ORDER: Record<string, string> = {
  checksum: "ba",
  "inlined-checksum": "ba",
  attributes: "ba",
};

/** What LLVM loses without a word, and the answer or the file that has it all. */
const KEPT: Record<string, string> = {
  "md5-rewritten": "answers/mixed/md5-kept.r22.afdo",
  "fs-then-text": "answers/fs/ab.r14.afdo",
  "vtables-rewritten": "encoded/vtable/ext.r22.afdo",
  "partial-rewritten": "encoded/lines/ext-partial.r14.afdo",
  "zlib-rewritten": "encoded/lines/ext-zlib.r14.afdo",
  "without-sample-flag": "encoded/lines/ext.r14.afdo",
};

class Comparer {
  readonly #corpus: Corpus;
  readonly #run: Run;
  readonly #llvm: Run;

  constructor(corpus: Corpus, run: Run) {
    this.#corpus = corpus;
    this.#run = run;
    this.#llvm = runnerOf(ensureLlvmProfdata(), corpus.path("sample"));
  }

  #read = (path?: string) => this.#corpus.read(`sample/${path ?? assert.fail("no answer")}`);
  #text = async (args: string[]) => (await outputOf(this.#run, args)).toString();

  /** The order of the metadata follows a hash table's, and compression follows zlib's build. */
  async writes(args: string[], path: string): Promise<void> {
    const [ours, theirs] = [await outputOf(this.#run, args), this.#read(path)];
    if (ours.equals(theirs)) return;
    const sectionsOf = async (bytes: Buffer) =>
      (await outputFor(this.#llvm, ["show", "--sample", "--show-sec-info-only"], bytes))
        .replace(/Offset: \d+, Size: \d+|Size: \d+/g, "")
        .trim();
    const sections = await sectionsOf(theirs);
    assert.match(sections, /probe|attr|compressed/, "the bytes differ");
    assert.equal(await sectionsOf(ours), sections);
    assert.equal(
      await outputFor(this.#llvm, AS_TEXT, ours),
      await outputFor(this.#llvm, AS_TEXT, theirs),
    );
  }

  /** A file that LLVM 22 cannot read, by the text of a release that can. */
  async readsLike(file: string, answer: Answer, release: number): Promise<void> {
    const theirs = this.#read(answerOf(answer, release)?.output).toString();
    assert.deepEqual(inAnyOrder(await this.#text([...AS_TEXT, file])), inAnyOrder(theirs));
  }

  async answers(entry: AnsweredEntry, key: string, answer: Answer, release: number): Promise<void> {
    const name = entry.case ?? "";
    const args = wordsOf(answer.command);
    const isPair = key === "ab" || key === "ba";
    const recorded = (isPair && entry.answers?.[WINNING_ORDER[name] ?? ""]) || answer;
    const { output, exit } = answerOf(recorded, release) ?? {};
    const theirs = () => this.#read(output).toString();

    if (key === "trim" || key === "size-limit") {
      assert.match((await this.#run(args)).stderr, /^error: --[\w-]+ is not supported/);
    } else if (KEPT[name]) {
      await this.writes(args, KEPT[name]);
    } else if (exit) {
      assert.equal((await this.#run(args)).status, 1);
    } else if (args.includes("OUT")) {
      await this.writes(args, output ?? "");
    } else if (/^(names-then-md5|md5-then-names)$/.test(name)) {
      // Each name is spelt, whichever input had it.
      const twice = ["--weighted-input=2,inputs/lines-a.proftext"];
      assert.equal(
        await this.#text(args),
        (await outputOf(this.#llvm, [...AS_TEXT, ...twice])).toString(),
      );
    } else if (name === "overlap-names-md5") {
      assert.match(await this.#text(args), /profile similarity: 100\.000%/);
    } else if (key === "overlap-functions") {
      // Functions of equal weight come in a hash table's order.
      assert.deepEqual((await this.#text(args)).split("\n").sort(), theirs().split("\n").sort());
    } else if (key === "flat" && name === "probe-views") {
      // This input gives one function several checksums, and LLVM adds their probes regardless.
      const alike = (text: string) => text.replace(/(!CFGChecksum:) \d+/g, "$1 1");
      const input = alike(this.#read("inputs/probe-a.proftext").toString());
      const flags = [...AS_TEXT, "--convert-sample-profile-layout=flat"];
      assert.equal(await outputFor(this.#run, flags, input), alike(theirs()));
    } else if (key === "flat" && name === "vtable-views") {
      // LLVM keeps the vtable counts of only one copy of a function.
      const uncounted = (text: string) => text.replace(/(_ZTV\w+):\d+/g, "$1");
      assert.equal(uncounted(await this.#text(args)), uncounted(theirs()));
    } else {
      assert.equal(await this.#text(args), theirs());
    }
  }
}

function casesOf(entry: AnsweredEntry, all: AnsweredEntry[], comparer: Comparer): Case[] {
  const { file, command, written_by = "", answers = {} } = entry;
  const cases: Case[] = [];
  const add = (what: string, check: Case["check"]) =>
    cases.push({ name: `${file ?? entry.case} ${what}`, check });
  if (file && command && isAmong(ORACLE, written_by))
    add("is written", () => comparer.writes(wordsOf(command), file));

  const text = (all.find((other) => other.file && other.file === entry.same_content_as) ?? entry)
    .answers?.text;
  const reader = file?.includes("compact") ? 16 : /context.*r13/.test(file ?? "") ? 13 : ORACLE;
  if (file && text && (reader !== ORACLE || entry.same_content_as)) {
    add("is read", () => comparer.readsLike(file, text, reader));
    return cases;
  }
  for (const [key, answer] of Object.entries(answers)) {
    // 23 prints what 22 does. The views that older releases print have other words.
    const release = [ORACLE, 23].find((one) =>
      file ? answerOf(answer, one)?.output : answerOf(answer, one),
    );
    if (release) add(key, () => comparer.answers(entry, key, answer, release));
  }
  assert(
    cases.length > 0 || entry.case === "default-encoding",
    `${file ?? entry.case} has no answer`,
  );
  return cases;
}

export const sampleSuite: Suite = {
  name: "samples",
  cases(corpus) {
    const entries = corpus.manifest<AnsweredEntry>("sample");
    return inBothBuilds(corpus.path("sample"), (run) => {
      const comparer = new Comparer(corpus, run);
      return entries.flatMap((entry) => casesOf(entry, entries, comparer));
    });
  },
};
