#pragma once

#include "bytes/sink.hpp"
#include "paths/question.hpp"
#include "report/json.hpp"

namespace proflens {

Json where_json(const paths::Answer& answer);

/// The path is alone on the first line, if there is one.
void write_where(const paths::Answer& answer, Sink& out, bool colour);

}  // namespace proflens
