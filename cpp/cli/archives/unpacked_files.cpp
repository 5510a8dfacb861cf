#include "cli/archives/unpacked_files.hpp"

#include <cstdlib>
#include <utility>

namespace proflens::cli {

const Result<ByteRange>* UnpackedFiles::find(const std::string& path) const {
  const auto found = contents_.find(path);
  return found == contents_.end() ? nullptr : &found->second;
}

void UnpackedFiles::set(const std::string& path, Result<ByteRange> content) {
  contents_.insert_or_assign(path, std::move(content));
}

void UnpackedFiles::append(Bytes bytes) {
  const char* const chosen = std::getenv("TMPDIR");
  const std::string folder = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  if (!store_) {
    std::string path = folder + "/proflens-XXXXXX";
    store_.reset(mkstemp(path.data()));
    if (store_) unlink(path.c_str());
  }
  if (!store_ || !write_all(*store_, bytes))
    fail_to_write("what an archive holds to " + folder + " (TMPDIR names another place)");
  size_ += bytes.size();
}

UnpackedFiles& unpacked_files() {
  static UnpackedFiles files;
  return files;
}

}  // namespace proflens::cli
