#include "instr/formats/raw/targets.hpp"

#include <algorithm>

namespace proflens::raw {

FunctionAddresses::FunctionAddresses(const Records& records) {
  records_.reserve(records.size());
  for (uint32_t index = 0; index < records.size(); ++index) {
    if (const uint64_t address = records.address_of(index); address != 0) {
      records_.try_emplace(address, index);
    }
  }
}

VTableAddresses::VTableAddresses(const Part& part) {
  const uint32_t pointer_size = part.signature.pointer_size();
  for (Cursor cursor = part.cursor(Section::VTables); !cursor.at_end();) {
    Cursor record = cursor.split(vtable_stride(pointer_size));
    const auto name_ref = record.read<uint64_t>();
    const uint64_t address = part.load_pointer(record.take(pointer_size).data());
    if (address != 0) vtables_.push_back({address, record.read<uint32_t>(), name_ref});
  }
  std::ranges::stable_sort(vtables_, {}, &Entry::address);
}

uint64_t VTableAddresses::name_ref_at(uint64_t address) const {
  const auto after = std::ranges::upper_bound(vtables_, address, {}, &Entry::address);
  if (after == vtables_.begin()) return 0;
  const Entry& vtable = *(after - 1);
  return address - vtable.address < vtable.size ? vtable.name_ref : 0;
}

}  // namespace proflens::raw
