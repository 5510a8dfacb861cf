#include "workspace/check_report.hpp"

#include <utility>

#include "base/json/writer.hpp"

namespace proflens {
namespace {

class JsonWriter : public CheckWriter {
 public:
  explicit JsonWriter(Sink& out) : out_(out) {
    out_ << R"({"schema":)" << json::kSchemaVersion << R"(,"files":[)";
  }

  void add(const Inspection& file, Bytes) override {
    json::Writer(out_ << std::exchange(separator_, ",\n")).write(file_json(file));
  }

  void finish(const Check& check, const std::optional<std::string>& link) override {
    json::CheckConclusion conclusion = conclusion_json(check);
    conclusion.link = link;
    json::Writer(out_ << "],\n").write_fields(conclusion);
    out_ << "}\n";
  }

 private:
  Sink& out_;
  std::string_view separator_ = "\n";
};

}  // namespace

json::CheckConclusion conclusion_json(const Check& check) {
  return {check.measurement().programs, check.set_aside(), {findings_json(check.findings())}};
}

std::unique_ptr<CheckWriter> json_check_writer(Sink& out) {
  return std::make_unique<JsonWriter>(out);
}

}  // namespace proflens
