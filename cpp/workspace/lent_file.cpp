#include "workspace/lent_file.hpp"

#include <deque>
#include <utility>

#include "base/diagnostics/limits.hpp"
#include "workspace/host_failure.hpp"

namespace proflens {
namespace {

class LentSource : public ByteSource {
 public:
  explicit LentSource(LentFile file) : file_(std::move(file)) {}

  uint64_t size() const override { return file_.size; }
  Result<Bytes> read(ByteRange range) override { return file_.read(range, pieces_.emplace_back()); }

 private:
  LentFile file_;
  std::deque<Buffer> pieces_;
};

}  // namespace

Result<Bytes> LentFile::read(ByteRange range, Buffer& buffer) const {
  if (range.length > limits::kWasmFileBytes)
    return fail(describe(HostFailure::TooLarge, range.length));
  const auto room = buffer.renew(range.length);
  if (!room) return fail(describe(HostFailure::OutOfMemory, range.length));
  TRY(read_into(range.offset, *room));
  return buffer.bytes();
}

std::unique_ptr<ByteSource> LentFile::open() const { return std::make_unique<LentSource>(*this); }

void LentPrograms::replace(std::span<const LentFile> programs) {
  program::Correlator& correlator = correlators_.emplace_back();
  for (const LentFile& program : programs) {
    ByteSource& file = *files_.emplace_back(program.open());
    program.is_found ? correlator.add(program.name, file)
                     : correlator.add_named(program.name, file);
  }
}

}  // namespace proflens
