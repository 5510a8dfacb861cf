#include <fmt/format.h>

#include <random>

#include "sample/reasons.hpp"
#include "tests/support/any_kind.hpp"

namespace proflens::testing {
namespace {

using enum sample::Encoding;

constexpr std::string_view kLines = "f:10:1\n 1: 10 g:4\n";
constexpr std::string_view kProbes = "f:10:1\n 1: 10\n !CFGChecksum: 11\n";

uint32_t traits_of(std::string_view bytes) { return inspect_bytes(bytes).samples->profile.traits; }

Findings findings_of(const Inputs& inputs, const sample::MergeOptions& options = {}) {
  return merge_any(inputs, {.for_samples = options}).account.findings;
}

TEST(SampleMerge, WritesTheBytesOfLlvm) {
  const Input a = fixture("samples/a.afdo");
  const Input b = fixture("samples/b.txt");
  EXPECT_EQ(merge_samples({a, b}), fixture("samples/ab.afdo"));
  EXPECT_EQ(merge_samples({b, a}), fixture("samples/ab.afdo"));
}

TEST(SampleMerge, WeighsEveryCountAndSaturates) {
  EXPECT_EQ(as_sample_text({{kLines, 3}, kLines}), "f:40:4\n 1: 40 g:16\n");
  const MergeOutcome huge = merge_any({{kLines, UINT64_MAX / 5}}, {.options = {.text = true}});
  EXPECT_TRUE(huge.bytes.starts_with("f:18446744073709551615:3689348814741910323\n"));
  expect_reason(huge.account.findings, SampleReason::Overflow,
                "a count of samples does not fit in 64 bits in function \"f\", and stops at the "
                "largest that does");
}

TEST(SampleMerge, TheChecksumWithTheMostSamplesWinsWhereverItComes) {
  const Input stale = "f:15:1\n 7: 15\n !CFGChecksum: 22\n";
  for (const Inputs& inputs : {Inputs{stale, kProbes, kProbes}, Inputs{kProbes, stale, kProbes}}) {
    EXPECT_EQ(as_sample_text(inputs), "f:20:2\n 1: 20\n !CFGChecksum: 11\n");
    expect_reason(findings_of(inputs), SampleReason::ChecksumsDiffer,
                  "a function, \"f\", or a callee in it has several checksums: the one with the "
                  "most samples is kept, and 15 samples are dropped");
  }
}

TEST(SampleMerge, FlagsHashesAndCompressionFollowTheInputs) {
  for (const uint32_t trait : {sample::FlowSensitive, sample::Partial, sample::SplitLayout}) {
    const std::string marked = merge_samples({kLines}, {.traits = trait});
    EXPECT_EQ(traits_of(merge_samples({marked, kLines})), trait);
    EXPECT_EQ(traits_of(merge_samples({kLines, marked})), trait);
  }
  const std::string packed = merge_samples({kLines}, {.compress = true});
  EXPECT_NE(traits_of(merge_samples({packed, kLines})) & sample::Compressed, 0U);
  const std::string hashed = merge_samples({kLines}, {.use_md5 = true});
  EXPECT_EQ(merge_samples({hashed, kLines}), merge_samples({{kLines, 2}}, {.use_md5 = true}));
  EXPECT_EQ(as_sample_text({hashed, kLines}), as_sample_text({{kLines, 2}}));
  expect_reason(findings_of({kLines, hashed}), SampleReason::NamesHashed,
                "the output has hashes in the place of names, as an input, \"b\", does");
}

TEST(SampleMerge, HashesComeBackFromText) {
  const std::string hashed = merge_samples({kLines}, {.use_md5 = true});
  expect_reason(findings_of({hashed}, {.encoding = Text}), SampleReason::HashesAsText,
                "only hashes are known of some names: the text has them as numbers, which a "
                "compiler matches with no function");
  EXPECT_EQ(merge_samples({as_sample_text({hashed})}), merge_samples({hashed}));
  const Input named = "h:3:1\n 1: 3\n";
  EXPECT_EQ(merge_samples({as_sample_text({hashed, named})}), merge_samples({hashed, named}));
}

TEST(SampleMerge, AFilterFindsAHashedCaller) {
  const std::string hashed =
      merge_samples({"[f:1 @ g]:2:1\n 1: 2\n[g]:1:1\n 1: 1\n"}, {.use_md5 = true});
  EXPECT_EQ(merge_any({hashed}, {.options = {.no_function = "f"}}).account.output->functions, 1U);
}

TEST(SampleMerge, TheDefaultIsReadWhereTheInputsAre) {
  const std::string old =
      merge_samples({kLines}, {.encoding = ExtBinary, .consumer = find_release("10")});
  EXPECT_EQ(reasons_of(inspect_bytes(merge_samples({old, old}), "10")), Ids{});
  EXPECT_EQ(reasons_of(inspect_bytes(merge_samples({kLines}), "8")), Ids{});
  for (const char* const llvm : {"12", "22"})
    EXPECT_EQ(reasons_of(inspect_bytes(merge_samples({kProbes}), llvm)), Ids{});
  EXPECT_EQ(reasons_of(inspect_bytes(merge_samples({fixture("samples/compact.afdo")}), "22")),
            Ids{});
}

TEST(SampleMerge, SaysWhatAnEncodingCannotHold) {
  const std::string sensitive = merge_samples({kLines}, {.traits = sample::FlowSensitive});
  expect_reason(findings_of({sensitive}, {.encoding = Text}), SampleReason::LeftOut,
                "the output lacks flow-sensitive discriminators, which the text encoding cannot "
                "hold");
  expect_reason(findings_of({kProbes}, {.encoding = Binary}), SampleReason::CannotWrite,
                "nothing was written: the binary encoding cannot hold pseudo probes");
  EXPECT_EQ(reasons_of(findings_of({"f:1:0\n 65536.1: 1\n"})), Ids{"sample-cannot-write"});
  expect_reason(findings_of({sensitive, merge_samples({kLines}, {.encoding = ExtBinary})}),
                SampleReason::MixedDiscriminators,
                "one profile, \"a\", has flow-sensitive discriminators and another, \"b\", does "
                "not: the output is marked as flow-sensitive");
}

TEST(SampleMerge, KindsDoNotMix) {
  const Input counters = "f\n1\n1\n5\n";
  expect_reason(findings_of({counters, kLines}), SampleReason::MixedKinds,
                "the profiles count different things: samples in \"b\" cannot go with "
                "instrumentation counters in \"a\"");
  expect_reason(merge_any({counters}, {.expects_samples = true}).account.findings,
                SampleReason::NotSamples,
                "`--sample` is for sample profiles, and the file \"a\" is an instrumentation "
                "profile");
  EXPECT_FALSE(merge_any({kLines, kProbes}).account.output);
  EXPECT_FALSE(merge_any({kLines, "[f]:1:1\n 1: 1\n"}).account.output);
  EXPECT_FALSE(merge_any({kLines, ""}).account.output);
}

TEST(SampleMerge, ChangesTheLayout) {
  EXPECT_EQ(merge_samples({"f:30:1\n 1: 10\n 2: g:20\n  1: 20\n"},
                          {.encoding = Text, .nesting = sample::Nesting::Flat}),
            "f:30:10\n 1: 10\n 2: 20 g:20\ng:20:20\n 1: 20\n");
  EXPECT_EQ(merge_samples({"[f]:10:1\n 1: 10\n[f:2 @ g]:20:5\n 1: 20\n"},
                          {.encoding = Text, .nesting = sample::Nesting::Nested}),
            "f:30:1\n 1: 10\n 2: g:20\n  1: 20\n");
  EXPECT_EQ(
      merge_samples({"f:5:0\n 1.1: 2\n 1.257: 3\n"},
                    {.encoding = Text, .traits = sample::FlowSensitive, .discriminator_bits = 8}),
      "f:5:0\n 1.1: 5\n");
}

/// Each count under the path that leads to it.
using Model = std::map<std::string, uint64_t>;

void append_random_body(std::mt19937& random, const std::string& indent, std::string& text) {
  const auto below = [&](uint32_t end) { return random() % end; };
  for (auto left = below(4); left > 0; --left) {
    text += fmt::format("{}{}.{}: ", indent, below(3), 1 + below(2));
    if (indent.size() < 4 && below(3) == 0) {
      text += fmt::format("f{}:{}\n", below(3), below(99));
      append_random_body(random, indent + " ", text);
    } else {
      text += fmt::format("{} f{}:{}\n", below(99), below(3), below(9));
    }
  }
}

void add_to_model(const std::string& text, uint64_t weight, Model& model) {
  std::vector<std::string> path;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    path.resize(line.find_first_not_of(' '));
    std::ranges::replace(line, ':', ' ');
    std::istringstream words(line);
    std::string key = path.empty() ? "" : path.back();
    std::string first;
    std::string second;
    words >> first >> second;
    key += "/" + first;
    if (path.empty() || second[0] != 'f') model[key] += weight * std::stoull(second);
    if (!path.empty() && second[0] == 'f') key += " inlines " + second;
    path.push_back(key);
    for (std::string word; words >> word;) {
      if (word[0] == 'f') {
        key = path.back() + " calls " + word;
      } else {
        model[key + " count"] += weight * std::stoull(word);
      }
    }
  }
}

TEST(SampleMerge, AgreesWithAPlainModelInAnyOrderAndEncoding) {
  std::mt19937 random(17);
  for (int round = 0; round < 150; ++round) {
    Inputs inputs;
    Model expected;
    for (auto files = 1 + random() % 4; files > 0; --files) {
      std::string text;
      for (auto functions = 1 + random() % 4; functions > 0; --functions) {
        text += fmt::format("f{}:{}:{}\n", random() % 4, random() % 99, random() % 9);
        append_random_body(random, " ", text);
      }
      const auto encoding = static_cast<sample::Encoding>(random() % 3);
      inputs.emplace_back(encoding == Text ? text : merge_samples({text}, {.encoding = encoding}),
                          1 + random() % 3);
      add_to_model(text, inputs.back().weight, expected);
    }
    const std::string bytes = merge_samples(inputs);
    Model merged;
    add_to_model(as_sample_text({bytes}), 1, merged);
    ASSERT_EQ(merged, expected) << round;
    std::ranges::shuffle(inputs, random);
    ASSERT_EQ(merge_samples(inputs), bytes) << round;
  }
}

}  // namespace
}  // namespace proflens::testing
