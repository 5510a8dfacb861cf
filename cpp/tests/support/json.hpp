#pragma once

#include <nlohmann/json.hpp>

#include "base/json/writer.hpp"
#include "workspace/queries/queries.hpp"

namespace proflens::testing {

using Json = nlohmann::ordered_json;

/// As a script would get it.
Json parsed(const auto& declared) { return Json::parse(json::text_of(declared)); }

/// The core as the engine sees it.
class Core {
 public:
  void put(std::string_view bytes) {
    std::ranges::copy(bytes, host_.inbox.renew(bytes.size()).value().begin());
  }

  /// The bytes of the answer, or "error: " and what is wrong with the request.
  std::string text(std::string_view query, const Json& request = Json::object()) {
    return collect([&](Sink& out) {
      const auto outcome = queries::Queries::all().ask(host_, query, request.dump(), out);
      if (!outcome) out << "error: " << outcome.error().message;
    });
  }

  Json ask(std::string_view query, const Json& request = Json::object()) {
    return Json::parse(text(query, request));
  }

 private:
  queries::Host host_;
};

/// How the engine is told of a 64-bit number.
inline Json big(const std::string& digits) { return {{"$bigint", digits}}; }

}  // namespace proflens::testing
