#include "base/json/declaration.hpp"

namespace proflens::json {

bool is_listed(std::string_view name, std::string_view list) {
  return (", " + std::string(list) + ",").contains(", " + std::string(name) + ",");
}

std::string camel_case(std::string_view name) {
  std::string spelt;
  for (size_t at = 0; at < name.size(); ++at)
    spelt += name[at] == '_' ? static_cast<char>(name[++at] - 'a' + 'A') : name[at];
  return spelt;
}

}  // namespace proflens::json
