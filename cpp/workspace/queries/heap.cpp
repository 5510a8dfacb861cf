// Questions about the MemProf data of an open profile.
#include "input/found_files.hpp"
#include "workspace/heap_names.hpp"
#include "workspace/queries/tables.hpp"
#include "workspace/roles.hpp"

namespace proflens::queries {
namespace {

struct AboutHeap {
  DocumentId file = 0;
  JSON_INLINE_FIELDS(file)

  OrBadRequest<heap::Explorer*> find(Host& host) const {
    auto* const document = host.workspace.find<ProfileDocument>(file);
    if (document != nullptr && document->heap() != nullptr) return document->heap();
    return there_is_no("open heap profile", file);
  }
};

enum class HeapTableName { Sites, Stack };

constexpr std::string_view kHeapTableIds[] = {"sites", "stack"};
constexpr json::Ids json_ids(HeapTableName) { return {"HeapTableName", kHeapTableIds}; }

struct HeapTable {
  HeapTableName table{};
  heap::SiteOrder sort{};
  std::string search;
  /// For a stack, the id of its site.
  uint32_t subject = 0;
  JSON_FIELDS(HeapTable, table, sort, search, subject)
  JSON_REQUIRED(table)
};

Table list(heap::Explorer& explorer, const HeapTable& choice) {
  if (choice.table == HeapTableName::Sites)
    return as_cells(explorer.sites(choice.sort, choice.search));
  if (!explorer.has(choice.subject)) return there_is_no("site", choice.subject);
  return as_cells(explorer.stack_of(choice.subject));
}

struct SiteIdRequest {
  uint32_t id = 0;
  JSON_INLINE_FIELDS(id)
};

struct NamesRequest {
  json::Spliced<AboutHeap> heap;
  Loan lender;
  JSON_INLINE_FIELDS(heap, lender)
};

/// Gives whether more names could add nothing. A page offers every file that it has, so one that
/// has none to lend is no fault.
OrBadRequest<bool> take_names(Host& host, const NamesRequest& request) {
  return request.heap.fields.find(host).transform([&](heap::Explorer* explorer) {
    const LentFile lender = request.lender.from(host);
    const auto file = lender.open();
    const Result<Bytes> start = file->read({0, std::min(file->size(), kLookedAtBytes)});
    if (start && role_of(lender.name, *start, true) != Role::SetAside)
      std::ignore = lend_names(lender.name, *file, nullptr, *explorer);
    return explorer->names().is_complete();
  });
}

}  // namespace

void add_heap_queries(Queries& queries) {
  add_table_queries<AboutHeap, heap::Explorer, HeapTable, list>(queries, "heapPage", "heapExport");
  queries.add<AboutHeap>("allocationSite",
                         [](heap::Explorer& explorer,
                            const SiteIdRequest& request) -> OrBadRequest<json::AllocationSite> {
                           if (!explorer.has(request.id)) return there_is_no("site", request.id);
                           return explorer.describe(request.id);
                         });
  queries.add<AboutHeap>("heapHasNames", [](heap::Explorer& explorer, const Nothing&) {
    return !why_unnamed(explorer);
  });
  queries.add("takeHeapNames", take_names);
}

}  // namespace proflens::queries
