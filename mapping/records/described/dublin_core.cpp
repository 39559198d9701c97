#include <fmt/core.h>

#include <algorithm>

#include "mapping/records/described/description.hpp"
#include "mapping/records/described/forms.hpp"
#include "mapping/records/described/named_values.hpp"
#include "vocab/text.hpp"

namespace bibgraph::records {
namespace {

void add_rights(Description& description, std::string_view text) {
  if (text.starts_with("info:eu-repo/semantics/")) {
    description.add_field("506", text.ends_with("openAccess") ? "0 " : "1 ",
                          {{'a', std::string(text.substr(text.rfind('/') + 1))}});
  } else {
    description.add_field("540", "  ", {{is_web_address(text) ? 'u' : 'a', std::string(text)}});
  }
}

void add_format(Description& description, std::string_view text) {
  const bool is_media_type =
      vocab::contains(text, '/') && !vocab::contains(text, ' ') && vocab::is_lower(text[0]);
  if (is_media_type) {
    description.add_field("347", "  ", {{'b', std::string(text)}});
  } else {
    description.add_extent(text);
  }
}

void add_relation(Description& description, std::string_view text) {
  // OpenAIRE puts the resource's own other identifiers here.
  if (text.starts_with("info:eu-repo/semantics/altIdentifier/")) {
    description.add_identifier(text);
  } else {
    description.add_field("787", "0 ", {{is_uri(text) ? 'o' : 't', std::string(text)}});
  }
}

void add_coverage(Description& description, std::string_view text) {
  description.add_subject(text, find_year(text).empty() ? "651" : "648");
}

struct DublinCoreElement {
  std::string_view names;  ///< A blank before and after each.
  void (*add)(Description&, std::string_view);
};

using Text = std::string_view;

constexpr DublinCoreElement dublin_core_elements[] = {
    {" title ", [](Description& to, Text text) { to.add_title(text); }},
    {" alternative ",
     [](Description& to, Text text) {
       to.add_field("246", "3 ", {{'a', std::string(text)}});
     }},
    {" creator ", [](Description& to, Text text) { to.add_creator(text, AgentKind::unknown); }},
    {" contributor ", [](Description& to, Text text) { to.add_contributor(text, AgentKind::unknown); }},
    {" subject ", [](Description& to, Text text) { to.add_subject(text); }},
    {" description abstract ", [](Description& to, Text text) { to.add_summary(text); }},
    {" tableOfContents ",
     [](Description& to, Text text) {
       to.add_field("505", "0 ", {{'a', std::string(text)}});
     }},
    {" publisher ", [](Description& to, Text text) { to.add_publisher(text); }},
    {" date issued ", [](Description& to, Text text) { to.add_date(text); }},
    {" created available modified dateAccepted dateSubmitted dateCopyrighted ",
     [](Description& to, Text text) { to.add_note("500", "Other date: " + std::string(text)); }},
    {" type ", [](Description& to, Text text) { to.add_type(text); }},
    {" format extent medium ", add_format},
    {" identifier ", [](Description& to, Text text) { to.add_identifier(text); }},
    {" bibliographicCitation ", [](Description& to, Text text) { to.add_note("524", text); }},
    {" source isPartOf ", [](Description& to, Text text) { to.add_source(text); }},
    {" language ", [](Description& to, Text text) { to.add_language(text); }},
    {" relation hasPart isVersionOf hasVersion references isReferencedBy ", add_relation},
    {" coverage spatial temporal ", add_coverage},
    {" rights license accessRights ", add_rights},
};

/// For a record with no OAI-PMH header: the identifier that is the most likely to last.
std::string lasting_identifier(const NamedValues& elements) {
  for (const Identifier::Kind kind :
       {Identifier::Kind::oai, Identifier::Kind::handle, Identifier::Kind::doi, Identifier::Kind::urn}) {
    for (const NamedValue& element : elements) {
      if (element.name == "identifier" && read_identifier(element.value).kind == kind) {
        return read_identifier(element.value).value;
      }
    }
  }
  return {};
}

}  // namespace

void describe_dublin_core(const NamedValues& elements, RecordBuilder& builder) {
  Description description(builder);
  description.set_id(builder.source_id().empty() ? lasting_identifier(elements) : builder.source_id());
  for (const NamedValue& element : elements) {
    const std::string_view text = vocab::trim(element.value);
    const std::string key = fmt::format(" {} ", element.name);
    const auto* known =
        std::find_if(std::begin(dublin_core_elements), std::end(dublin_core_elements),
                     [&](const DublinCoreElement& row) { return vocab::contains(row.names, key); });
    if (text.empty()) {
      continue;
    }
    if (known == std::end(dublin_core_elements)) {
      builder.warn("", fmt::format("the element {} was not understood", quote_excerpt(element.name)));
      continue;
    }
    known->add(description, text);
    if (element.name == "identifier" && is_web_address(text)) {
      description.set_online();
    }
  }
  description.write();
}

}  // namespace bibgraph::records
