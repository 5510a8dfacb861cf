#include "base/json/parser.hpp"

#include <charconv>

#include "base/diagnostics/diagnostic.hpp"

namespace proflens::json {

std::unexpected<BadRequest> must_be(std::string_view field, std::string_view kind,
                                    const nlohmann::json& given) {
  const std::string shown = given.is_primitive() ? excerpt(given.dump()) : given.type_name();
  return bad_request(std::string(field) + " must be " + std::string(kind) + ", not " + shown);
}

OrBadRequest<> parse_count(const nlohmann::json& given, Count& count, std::string_view field) {
  const std::string_view digits =
      given.is_string() ? given.get_ref<const std::string&>() : std::string_view();
  const auto [end, fault] =
      std::from_chars(digits.data(), digits.data() + digits.size(), count.value);
  if (fault == std::errc() && end == digits.data() + digits.size()) return {};
  return must_be(field, "a count in a string", given);
}

std::string one_of(const Ids& ids) { return "one of " + nlohmann::json(ids.ids).dump(); }

}  // namespace proflens::json
