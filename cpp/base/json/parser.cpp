#include "base/json/parser.hpp"

#include "base/diagnostics/diagnostic.hpp"

namespace proflens::json {

std::unexpected<BadRequest> must_be(std::string_view field, std::string_view kind,
                                    const nlohmann::json& given) {
  const std::string shown = given.is_primitive() ? excerpt(given.dump()) : given.type_name();
  return bad_request(std::string(field) + " must be " + std::string(kind) + ", not " + shown);
}

std::string one_of(const Ids& ids) { return "one of " + nlohmann::json(ids.ids).dump(); }

}  // namespace proflens::json
