#include <string>
#include <utility>
#include <vector>

#include "base/json/writer.hpp"
#include "sample/model/name_order.hpp"
#include "sample/report/show.hpp"

namespace proflens::sample {
namespace {

/// Lays JSON out as llvm-profdata does, with one value to a line.
class JsonPrinter {
 public:
  JsonPrinter(const Profile& profile, const NameOrder& order, Sink& out)
      : profile_(profile), order_(order), out_(out) {}

  void write(const std::vector<const Function*>& functions) {
    enclose("[]", [&] {
      for (const Function* const function : functions) write_body(function->body(), true);
    });
    out_ << "\n";
  }

 private:
  void begin_item() { out_ << (std::exchange(is_first_, false) ? "\n" : ",\n") << indent_; }

  void enclose(std::string_view brackets, const auto& write_items) {
    out_ << brackets.substr(0, 1);
    indent_ += "  ";
    is_first_ = true;
    write_items();
    indent_.resize(indent_.size() - 2);
    if (!std::exchange(is_first_, false)) out_ << "\n" << indent_;
    out_ << brackets.substr(1);
  }

  void object(const auto& write_fields) {
    begin_item();
    enclose("{}", write_fields);
  }

  void key(std::string_view name) {
    begin_item();
    out_ << "\"" << name << "\": ";
  }

  void field(std::string_view name, const auto& value) {
    key(name);
    json::Writer(out_).write(value);
  }

  void list(std::string_view name, const auto& write_items) {
    key(name);
    enclose("[]", write_items);
  }

  void write_place(Place place) {
    field("line", place.offset);
    if (place.discriminator != 0) field("discriminator", place.discriminator);
  }

  void write_line(const Line& line) {
    write_place(line.place);
    field("samples", line.samples);
    if (line.targets.empty()) return;
    list("calls", [&] {
      for (const Entry& target : order_.targets_of(line)) {
        object([&] {
          field("function", profile_.spelling_of(target.name));
          field("samples", target.value);
        });
      }
    });
  }

  void write_callee(const Body& callee) {
    write_place(callee.place());
    list("samples", [&] { write_body(callee, false); });
  }

  void write_body(const Body& body, bool has_head) {
    object([&] {
      field("name", profile_.spelling_of(body.name()));
      field("total", body.total());
      if (has_head) field("head", body.head());
      if (!body.line_entries().empty()) {
        list("body", [&] {
          body.for_each_line([&](const Line& line) { object([&] { write_line(line); }); });
        });
      }
      const std::vector<Body> callees = order_.callees_of(body);
      if (callees.empty()) return;
      list("callsites", [&] {
        for (const Body& callee : callees) object([&] { write_callee(callee); });
      });
    });
  }

  const Profile& profile_;
  const NameOrder& order_;
  Sink& out_;
  std::string indent_;
  bool is_first_ = true;
};

}  // namespace

void write_show_json(const Profile& profile, const ShowOptions& options, Sink& out) {
  const NameOrder order(profile);
  std::vector<const Function*> functions = order.functions();
  if (!options.function.empty()) {
    functions = {find_function(profile, options.function)};
    std::erase(functions, nullptr);
  }
  JsonPrinter(profile, order, out).write(functions);
}

}  // namespace proflens::sample
