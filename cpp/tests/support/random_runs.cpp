#include "tests/support/random_runs.hpp"

#include <random>

#include "base/bytes/md5.hpp"

namespace proflens::testing {
namespace {

constexpr uint64_t kNames = 12;
constexpr uint64_t kFunctionSpacing = 0x10;
constexpr uint64_t kVTableSize = 0x20;

class RunMaker {
 public:
  explicit RunMaker(uint32_t seed) : random_(seed) {
    flags_ = one_of<uint64_t>({flags::kIr, flags::kIr, 0, flags::kIr | flags::kTemporal,
                               flags::kIr | flags::kByteCoverage});
    for (uint64_t i = 0; i < kNames; ++i) sources_.push_back(function("f" + std::to_string(i)));
    for (RawProfile& program : programs_) program = link();
  }

  Input next() {
    const uint64_t weight = one_in(40) ? uint64_t{1} << 40 : one_of<uint64_t>({1, 1, 1, 2, 7});
    const RawProfile run = run_of(programs_[below(programs_.size())]);
    switch (below(14)) {
      case 0: return "";
      case 1: return build(run).cut(build(run).at("names").offset);
      case 2: return {build(run).bytes + build(run_of(programs_[0])).bytes, weight};
      case 3: return {indexed_like(run), weight};
      default: return {build(run), weight};
    }
  }

 private:
  // The standard's distributions differ from library to library.
  uint64_t below(uint64_t bound) { return random_() % bound; }
  bool one_in(uint64_t times) { return below(times) == 0; }
  template <typename T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }
  uint64_t count() { return one_in(3) ? 0 : below(one_in(30) ? uint64_t{1} << 56 : 5); }

  Record function(std::string name) {
    Record record{std::move(name), 1 + below(2)};
    record.counters.resize(1 + below(4));
    record.bitmap.resize(one_in(3) ? 1 + below(10) : 0);
    for (Sites* sites : {&record.calls, &record.sizes, &record.vtables}) {
      sites->resize(one_in(2) ? 1 + below(2) : 0);
    }
    return record;
  }

  RawProfile link() {
    RawProfile program{.flags = flags_};
    program.version = flags_ >> 60 != 0 ? one_of<uint32_t>({8, 9, 10, 11})
                                        : one_of<uint32_t>({4, 5, 7, 8, 9, 10, 10, 11});
    program.pointer_size = one_in(4) ? 4 : 8;
    program.order = one_in(4) ? ByteOrder::Big : ByteOrder::Little;
    program.compress_names = one_in(2);
    program.binary_ids = {"id" + std::to_string(below(100))};
    for (const Record& source : sources_) {
      if (!one_in(4)) program.records.push_back(one_in(8) ? function(source.name) : source);
      if (one_in(12)) program.records.push_back(one_in(2) ? function(source.name) : source);
    }
    for (uint64_t i = 0; i < program.records.size(); ++i) {
      // Some have no address, and the linker has folded others into their neighbours.
      program.records[i].address = one_in(6) ? 0 : 0x1000 + kFunctionSpacing * (i - below(5) / 4);
    }
    program.vtables = {{"table", 0x3000, kVTableSize},
                       {"table" + std::to_string(below(3)), 0x3000 + kVTableSize, kVTableSize}};
    return program;
  }

  /// Some of the values from `first` on, `step` apart.
  void observe(Sites& sites, uint64_t first, uint64_t step, uint64_t choices) {
    for (auto& site : sites) {
      for (uint64_t i = 0; i < choices; ++i) {
        if (one_in(3)) site.push_back({first + step * i, count()});
      }
    }
  }

  RawProfile run_of(RawProfile run) {
    const uint64_t slide = 0x10000 * below(3);
    const bool has_outliers = one_in(3);
    // A rebuild that changes one hash leaves every size as it was.
    if (one_in(10)) run.records[below(run.records.size())].hash = 3;
    for (VTableRecord& vtable : run.vtables) vtable.address += slide;
    for (Record& record : run.records) {
      if (has_outliers && one_in(4)) record.address = 0x1000 + kFunctionSpacing * below(kNames + 2);
      if (record.address != 0) record.address += slide;
      record.timestamp = below(20);
      for (uint64_t& counter : record.counters) counter = count();
      for (uint8_t& byte : record.bitmap) byte = static_cast<uint8_t>(1 << below(12));
      observe(record.calls, 0x1000 + slide, kFunctionSpacing, kNames + 2);
      observe(record.sizes, 0, 4, 6);
      observe(record.vtables, 0x3000 + slide, kVTableSize / 2, 6);
    }
    return run;
  }

  File indexed_like(const RawProfile& run) {
    IndexedProfile profile{.version = static_cast<uint32_t>(10 + below(5)), .flags = flags_};
    for (Record record : run.records) {
      if (!profile.records.empty() && profile.records.back().name == record.name) continue;
      for (auto& site : record.calls) site = {{name_ref_of(record.name), count()}, {0, count()}};
      for (auto& site : record.vtables) site = {{name_ref_of("table"), count()}};
      if (one_in(8)) record.counters[0] = one_of({kPseudoHot, kPseudoWarm});
      profile.records.push_back(std::move(record));
    }
    profile.vtable_names = {"table"};
    return build(profile);
  }

  std::mt19937_64 random_;
  uint64_t flags_;
  std::vector<Record> sources_;
  std::array<RawProfile, 3> programs_;
};

}  // namespace

Inputs random_runs(uint32_t seed) {
  RunMaker maker(seed);
  Inputs inputs;
  while (inputs.size() < 12) inputs.push_back(maker.next());
  return inputs;
}

}  // namespace proflens::testing
