#include <algorithm>
#include <string>

#include "sample/formats/text_syntax.hpp"
#include "sample/formats/writers.hpp"

namespace proflens::sample {
namespace {

class TextWriter {
 public:
  TextWriter(const Profile& profile, const NameOrder& order, Sink& out)
      : profile_(profile), order_(order), out_(out) {}

  void write(const Function& function) {
    const Body body = function.body();
    const std::string context = profile_.context_of(function);
    out_ << (profile_.has(Contexts) ? "[" + context + "]" : context) << ":" << body.total() << ":"
         << body.head() << "\n";
    write_body(body, " ");
  }

 private:
  void write_body(const Body& body, const std::string& indent) {
    // The counts of vtables follow the line or the callees at their place, once.
    std::vector<Place> places_written;
    const auto write_types = [&](Place place) {
      const auto types = body.types_at(place);
      const auto later = std::ranges::lower_bound(places_written, place);
      if (types.empty() || (later != places_written.end() && *later == place)) return;
      places_written.insert(later, place);
      out_ << indent << to_text(place) << ": " << kTypesWord;
      for (const Entry& type : order_.sorted_types(types))
        out_ << profile_.spelling_of(type.name) << ":" << type.value << " ";
      out_ << "\n";
    };

    body.for_each_line([&](const Line& line) {
      out_ << indent << to_text(line.place) << ": " << line.samples;
      for (const Entry& target : order_.targets_of(line))
        out_ << " " << profile_.spelling_of(target.name) << ":" << target.value;
      out_ << "\n";
      write_types(line.place);
    });
    const std::vector<Body> callees = order_.callees_of(body);
    for (size_t index = 0; index < callees.size(); ++index) {
      const Body& callee = callees[index];
      out_ << indent << to_text(callee.place()) << ": " << profile_.spelling_of(callee.name())
           << ":" << callee.total() << "\n";
      write_body(callee, indent + " ");
      if (index + 1 == callees.size() || callees[index + 1].place() != callee.place())
        write_types(callee.place());
    }
    for (const Entry& type : body.types()) write_types(type.place);

    if (profile_.has(Probes)) out_ << indent << kChecksumLine << " " << body.checksum() << "\n";
    if (body.attributes() != 0)
      out_ << indent << kAttributesLine << " " << body.attributes() << "\n";
  }

  const Profile& profile_;
  const NameOrder& order_;
  Sink& out_;
};

}  // namespace

void write_text(const Profile& profile, const NameOrder& order, Sink& out) {
  TextWriter writer(profile, order, out);
  for (const Function* const function : order.functions()) writer.write(*function);
}

}  // namespace proflens::sample
