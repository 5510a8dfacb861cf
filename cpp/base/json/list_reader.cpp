#include "base/json/list_reader.hpp"

#include <utility>
#include <vector>

namespace proflens::json {
namespace {

using Json = nlohmann::json;
using Take = std::function<bool(const Json&)>;

/// No document of ours is nearly as deep.
constexpr size_t kMostDepth = 32;

/// The library's own filter for this looks through a whole list after each item of it.
class TreeBuilder final : public Json::json_sax_t {
 public:
  TreeBuilder(std::string_view list_name, const Take& take) : list_name_(list_name), take_(take) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(int64_t value) override { return add(value); }
  bool number_unsigned(uint64_t value) override { return add(value); }
  bool number_float(double value, const std::string& /*text*/) override { return add(value); }
  bool string(std::string& value) override { return add(std::move(value)); }
  bool binary(Json::binary_t& /*value*/) override { return false; }
  bool start_object(size_t /*size*/) override { return open(Json::object()); }
  bool start_array(size_t /*size*/) override { return open(Json::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    open_.back().key = std::move(name);
    return true;
  }

  bool parse_error(size_t position, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    stopped_at = position - 1;
    return false;
  }

  Json root;
  uint64_t stopped_at = 0;

 private:
  struct Open {
    Json value;
    std::string key;
  };

  bool open(Json value) {
    open_.push_back({std::move(value)});
    return open_.size() <= kMostDepth;
  }

  bool close() {
    Json value = std::move(open_.back().value);
    open_.pop_back();
    return add(std::move(value));
  }

  bool add(Json value) {
    if (open_.empty()) {
      root = std::move(value);
    } else if (open_.back().value.is_object()) {
      open_.back().value[std::move(open_.back().key)] = std::move(value);
    } else if (open_.size() == 2 && open_.front().key == list_name_) {
      return take_(value);
    } else {
      open_.back().value.push_back(std::move(value));
    }
    return true;
  }

  std::string_view list_name_;
  const Take& take_;
  std::vector<Open> open_;
};

}  // namespace

std::expected<Json, Stopped> read_with_list(std::string_view text, std::string_view list_name,
                                            const Take& take) {
  TreeBuilder builder(list_name, take);
  if (!Json::sax_parse(text, &builder)) return std::unexpected(Stopped{builder.stopped_at});
  return std::move(builder.root);
}

}  // namespace proflens::json
