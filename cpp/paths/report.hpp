#pragma once

#include "base/bytes/sink.hpp"
#include "instr/report/json.hpp"
#include "paths/question.hpp"

namespace proflens {

Json where_json(const paths::Answer& answer);

/// The path is alone on the first line, if there is one.
void write_where(const paths::Answer& answer, Sink& out, bool colour);

}  // namespace proflens
