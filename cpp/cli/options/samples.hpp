// The options of `merge` for sample profiles.
#pragma once

#include <map>
#include <string>
#include <utility>

#include "cli/options/common.hpp"

namespace proflens::cli {

template <typename T>
void add_choice(CLI::App& command, const std::string& name, T& chosen,
                std::map<std::string, T> choices, const std::string& help) {
  std::vector<std::string> words;
  words.reserve(choices.size());
  for (const auto& [word, value] : choices) words.push_back(word);
  const auto choose = [&chosen, choices = std::move(choices)](const std::string& word) {
    chosen = choices.at(word);
  };
  command.add_option_function<std::string>(name, choose, help)->check(CLI::IsMember(words));
}

inline void add_sample_options(CLI::App& app, MergeCommand& merge) {
  sample::MergeOptions& options = merge.plan.for_samples;
  app.option_defaults()->group("For sample profiles");
  app.add_flag("--sample", merge.plan.expects_samples, "Accepted, but never needed");
  const auto add_switch = [&](const std::string& name, std::optional<bool>& wanted,
                              const std::string& help) {
    app.add_flag_function(
        name, [&wanted](int64_t is_set) { wanted = is_set > 0; },
        help + "; by default, if an input does");
  };
  add_switch("--use-md5", options.use_md5, "Store hashes for names");
  add_switch("--compress-all-sections", options.compress, "Compress with zlib");
  const auto add_trait = [&](const std::string& name, sample::Trait trait,
                             const std::string& help) {
    app.add_flag_function(
        name, [&options, trait](int64_t is_set) { options.traits |= is_set > 0 ? trait : 0U; },
        help);
  };
  add_trait("--profile-isfs", sample::FlowSensitive, "The discriminators are flow-sensitive");
  add_trait("--gen-partial-profile", sample::Partial,
            "A function without samples need not be cold");
  add_trait("--split-layout", sample::SplitLayout, "Store functions without inlining apart");
  // They are kept anyway.
  app.add_flag("--extbinary-write-vtable-type-prof")->group("");
  app.add_option("--prof-sym-list", merge.symbol_list, "Add the program's symbols from this list");
  app.add_flag("--drop-profile-symbol-list", options.drop_symbols, "Leave the inputs' symbols out");
  add_choice(app, "--fs-discriminator-pass", options.discriminator_bits,
             {{"Base", 8}, {"Pass1", 14}, {"Pass2", 20}, {"Pass3", 26}, {"PassLast", 32}},
             "Add up the lines that only later passes tell apart");
  add_choice(app, "--convert-sample-profile-layout", options.nesting,
             {{"flat", sample::Nesting::Flat}, {"nest", sample::Nesting::Nested}},
             "Undo inlining and contexts, or make contexts inlined callees");

  refuse(app,
         {"--sample-trim-cold-context", "--sample-merge-cold-context",
          "--sample-frame-depth-for-cold-context", "--profile-summary-cold-count"},
         "proflens does not trim contexts");
  refuse(app, {"--output-size-limit"}, "proflens does not drop functions to fit a size");
  refuse(app, {"--compbinary", "--gcc"},
         "proflens reads that encoding, but writes only --text, --binary and --extbinary");
  refuse(app, {"--supplement-instr-with-sample"}, "proflens does not mix samples into counters");
}

}  // namespace proflens::cli
