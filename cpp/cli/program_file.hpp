#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "input/byte_source.hpp"

namespace proflens::cli {

/// A regular file that is read by range. It is open only during a read, so any number can be kept.
class ProgramFile : public ByteSource {
 public:
  explicit ProgramFile(std::string path);
  ProgramFile(std::string path, uint64_t size) : path_(std::move(path)), size_(size) {}

  const std::string& path() const { return path_; }
  uint64_t size() const override { return size_; }
  Result<Bytes> read(ByteRange range) override;
  ByteSource* related(const std::string& path) override;

 private:
  std::string path_;
  uint64_t size_;
  std::vector<Buffer> pieces_;
  std::map<std::string, std::unique_ptr<ProgramFile>> related_;
};

}  // namespace proflens::cli
