#include "tests/support/samples.hpp"

namespace proflens::testing {

RawProfile full_raw_profile(uint32_t version) {
  return {.version = version,
          .flags = flags::kIr,
          .records = {{.name = "secret_callee",
                       .counters = {5, 0},
                       .sizes = {{{8, 3}}},
                       .address = 0x4100,
                       .uniform_counters = {5, 0}},
                      {.name = "secret_caller",
                       .hash = 2,
                       .counters = {7},
                       .bitmap = {1, 2, 0xff},
                       .calls = {{{0x4100, 5}, {0x9999, 2}}, {}},
                       .vtables = {{{0x7010, 4}}},
                       .uniform_counters = {7}}},
          .binary_ids = {"secret id of 20 byte"},
          .vtables = {{"secret_vtable", 0x7000, 40}}};
}

IndexedProfile full_indexed_profile(uint32_t version) {
  const uint64_t callee = name_ref_of("secret_callee");
  return {.version = version,
          .flags = flags::kIr | (version >= 8 ? flags::kMemProf : 0) |
                   (version >= 10 ? flags::kTemporal : 0),
          .records = {{.name = "secret_callee", .counters = {5, 0}, .sizes = {{{8, 3}}}},
                      {.name = "secret_caller",
                       .hash = 2,
                       .counters = {7},
                       .bitmap = {1, 2, 0xff},
                       .calls = {{{callee, 5}, {0, 2}}, {}},
                       .vtables = {{{name_ref_of("secret_vtable"), 4}}},
                       .uniform_counters = {7}}},
          .binary_ids = {"secret id of 20 byte"},
          .vtable_names = {"secret_vtable"},
          .traces = {{3, {callee}}},
          .trace_stream_size = 9,
          .summary = {2, 3, 7, 7, 0, 12, {{500'000, 7, 1}, {999'999, 5, 2}}}};
}

std::string_view full_text_profile() {
  return R"(# IR level
:ir
:temporal_prof_traces
1
9
3
secret_callee,

secret_callee
1
2
5
0
1
1
1
1
8:3

secret_caller
# Func Hash:
0x2
1
7
$3
1
0x2
0xff
2
0
2
2
secret_callee:5
** External Symbol **:2
0
2
1
1
secret_vtable:4
)";
}

}  // namespace proflens::testing
