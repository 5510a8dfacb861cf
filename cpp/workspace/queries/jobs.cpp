// Work on many files: it is started, is given them one by one, and is finished.
#include <utility>

#include "base/diagnostics/file_reasons.hpp"
#include "instr/report/account.hpp"
#include "workspace/queries/queries.hpp"

namespace proflens::queries {
namespace {

/// Gives the host, if this job of its has been started.
template <auto kJob>
struct During : Nothing {
  OrBadRequest<Host*> find(Host& host) const {
    if (host.*kJob) return &host;
    return bad_request("the job that this query belongs to is not under way");
  }
};

struct CheckRequest {
  std::string llvm;
  bool are_several = true;
  JSON_INLINE_FIELDS(llvm, are_several)
};

struct MergeRequest {
  json::Spliced<MergeOptions> options;
  json::Spliced<sample::MergeOptions> for_samples;
  std::string llvm;
  bool skip_bad_inputs = false;
  JSON_FIELDS(MergeOptions, options, for_samples, llvm, skip_bad_inputs)
};

struct MergeDelivery {
  json::Spliced<Delivery> delivery;
  /// In decimal, as it can need 64 bits.
  std::string weight = "1";
  bool is_last = false;
  JSON_INLINE_FIELDS(delivery, weight, is_last)
};

struct SuspectsRequest {
  std::vector<InputId> inputs;
  JSON_INLINE_FIELDS(inputs)
};

struct FinishRequest {
  std::vector<SetAsideFile> set_aside;
  JSON_INLINE_FIELDS(set_aside)
};

Result<MergeOptions> options_of(const MergeRequest& request) {
  MergeOptions options = request.options.fields;
  options.failure_mode = request.skip_bad_inputs ? FailureMode::All : FailureMode::Any;
  const auto release = release_named(request.llvm);
  if (!release) {
    return fail(Diagnostic(FileReason::InvalidOption)
                    .with("option", "release")
                    .with_private("text", excerpt(request.llvm))
                    .with("detail", "proflens knows no such LLVM release"));
  }
  options.consumer = *release;
  TRY(check_options(options));
  return options;
}

/// Null, or the account of a merge that its options do not let begin.
std::optional<json::Account> start_merge(Host& host, const MergeRequest& request) {
  host.merge_inputs = 0;
  host.merge.reset();
  host.merged.reset();
  host.earlier_merges = EarlierMerges();
  Result<MergeOptions> options = options_of(request);
  if (options) {
    options->record_source = &host.correlation;
    host.merge.emplace(MergePlan{*options, request.for_samples.fields}, host.earlier_merges);
    return std::nullopt;
  }
  host.merged = MergeResult();
  host.merged->account().findings.add(std::move(options.error()));
  return account_json(host.merged->account());
}

Nothing add_to_merge(Host& host, const MergeDelivery& request) {
  const Delivery& file = request.delivery.fields;
  const InputId id = host.merge_inputs++;
  if (auto weight = file.failure ? fail(file.fault()) : parse_weight(request.weight)) {
    host.merge->add({id, file.name, *weight, request.is_last}, host.inbox.bytes());
  } else {
    host.merge->reject({id, file.name}, file.size, std::move(weight.error()));
  }
  return {};
}

void restart_merge(Host& host) {
  host.merge_inputs = 0;
  host.merge.emplace(MergePlan(host.merge->plan()), host.earlier_merges);
}

/// Null if the merge has started again, and must be given all its inputs once more.
std::optional<json::Account> finish_merge(Host& host, const FinishRequest& request) {
  host.inbox = {};
  host.merged = host.merge->finish(request.set_aside);
  if (!host.merged) {
    restart_merge(host);
    return std::nullopt;
  }
  host.merge.reset();
  return account_json(host.merged->account());
}

void add_merge_queries(Queries& queries) {
  using Merging = During<&Host::merge>;
  queries.add("startMerge", start_merge);
  queries.add<Merging>("suspectEarlierMerges", [](Host& host, const SuspectsRequest& request) {
    host.earlier_merges = EarlierMerges({request.inputs.begin(), request.inputs.end()});
    restart_merge(host);
    return Nothing();
  });
  queries.add<Merging>("addToMerge", add_to_merge);
  queries.add<Merging>("lacksNames", [](Host& host, const Nothing&) {
    return host.merge->counters().lacks_names();
  });
  queries.add<Merging>("borrowNames", [](Host& host, const Nothing&) {
    return host.merge->counters().borrow_names(host.inbox.bytes()).has_value();
  });
  queries.add<Merging>("finishMerge", finish_merge);
  queries.add("mergeOutput", [](Host& host, const Nothing&) -> OrBadRequest<Download> {
    if (!host.merged || !host.merged->account().output)
      return bad_request("no merge has an output");
    return [&host](Sink& out) { host.merged->write(out); };
  });
}

void add_share_queries(Queries& queries) {
  using Checking = During<&Host::check>;
  queries.add("startShare", [](Host& host, const CheckRequest& request) {
    return release_named(request.llvm).transform([&](const Release* release) {
      host.check.emplace(CheckOptions{release, request.are_several, true, &host.correlation});
      return Nothing();
    });
  });
  queries.add<Checking>("addToShare", [](Host& host, const Delivery& file) {
    file.failure ? host.check->reject(file.name, file.size, file.fault())
                 : host.check->add(file.name, host.inbox.bytes());
    return Nothing();
  });
  queries.add<Checking>("finishShare", [](Host& host, const SiteRequest& request) {
    host.check->conclude({});
    Links links = host.check->links(request.site);
    host.check.reset();
    return links;
  });
}

void add_cross_check_queries(Queries& queries) {
  using Checking = During<&Host::cross_check>;
  queries.add("startCrossCheck", [](Host& host, const CheckRequest& request) {
    host.cross_check.emplace(request.are_several, &host.correlation);
    return Nothing();
  });
  queries.add<Checking>("addToCrossCheck", [](Host& host, const Delivery& file) {
    if (!file.failure) host.cross_check->add(file.name, host.inbox.bytes());
    return Nothing();
  });
  queries.add<Checking>("finishCrossCheck", [](Host& host, const Nothing&) {
    host.inbox = {};
    json::Findings findings = findings_json(host.cross_check->finish());
    host.cross_check.reset();
    return findings;
  });
}

}  // namespace

void add_job_queries(Queries& queries) {
  add_merge_queries(queries);
  add_share_queries(queries);
  add_cross_check_queries(queries);
}

}  // namespace proflens::queries
