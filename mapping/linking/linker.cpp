#include "mapping/linking/linker.hpp"

#include <algorithm>

#include "mapping/linking/identifiers.hpp"

namespace bibgraph::linking {

class Linker::State {
 public:
  io::Arena arena;
  Links links;
  Evidence evidence;
  std::vector<FieldIdentifier> ids;
};

Linker::Linker(Authorities /*authorities*/, bool /*keep_table*/) : state_(std::make_unique<State>()) {}
Linker::Linker(Linker&& other) noexcept = default;
Linker& Linker::operator=(Linker&& other) noexcept = default;
Linker::~Linker() = default;

void Linker::begin_record() {
  state_->arena.clear();
  state_->evidence.begin_record();
}

void Linker::end_record() {
  state_->evidence.end_record();
}

const Links& Linker::link(const records::Field& field, records::Diagnostics& diagnostics) {
  Links& links = state_->links;
  links = {};
  find_identifiers(field, state_->arena, state_->ids);
  for (const auto& [code, id] : state_->ids) {
    const bool better = id.is_authority() ? links.heading.scheme == Scheme::other : links.heading.uri.empty();
    if (better && (id.is_authority() || (id.type == Identifier::Type::uri && code == '0'))) {
      links.heading = {id.text, {}, Kind::unknown, scheme_of(id.text), {}};
    }
  }
  for (const FieldIdentifier& found : state_->ids) {
    const Identifier& id = found.id;
    const auto same = [&id](const OtherLink& link) { return link.uri == id.text; };
    if (id.type == Identifier::Type::faulty) {
      diagnostics.push_back({std::string(field.tag), std::string(id.text) + " " + std::string(id.fault)});
    } else if (!id.is_authority() && id.type != Identifier::Type::uri) {
      links.other_ids.push_back(id.text);
    } else if (id.text != links.heading.uri &&
               std::none_of(links.other_links.begin(), links.other_links.end(), same)) {
      links.other_links.push_back({found.code, id.text});
    }
  }
  if (field.tag.starts_with('6') && field.tag != "655") {
    state_->evidence.add_subject(links.heading.scheme, Method::id);
  }
  return links;
}

const Links& Linker::link_term(const records::Field& field, std::string_view /*term*/,
                               records::Diagnostics& diagnostics) {
  return link(field, diagnostics);
}

const Evidence& Linker::evidence() const {
  return state_->evidence;
}

}  // namespace bibgraph::linking
