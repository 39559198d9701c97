#include "mapping/records/pages/koha_labels.hpp"

#include <string>
#include <vector>

#include "mapping/records/described/forms.hpp"
#include "vocab/text.hpp"

namespace bibgraph::records {
namespace {

using Part = std::string_view;

/// Koha parts values with bars, or in later releases lists them a line each.
std::vector<std::string_view> koha_values(std::string_view text, std::string_view separator = " | ") {
  std::vector<std::string_view> values;
  for (const std::string_view line : split_at(text, "\n")) {
    const std::vector<std::string_view> parts = split_at(line, separator);
    values.insert(values.end(), parts.begin(), parts.end());
  }
  return values;
}

/// "Austen, Jane, 1775-1817 [author.]"
void add_koha_agents(Description& description, std::string_view text, bool are_creators) {
  for (const std::string_view value : koha_values(text)) {
    auto [name, role] = split_once(value, " [");
    role = role.substr(0, role.find_first_of("].,"));
    const AgentKind kind = vocab::contains(name, ',') ? AgentKind::person : AgentKind::unknown;
    if (are_creators) {
      description.add_creator(name, kind, role);
    } else {
      description.add_contributor(name, kind, role);
    }
  }
}

/// "Upper Saddle River, NJ : Addison-Wesley, ©2011"
void add_koha_imprint(Description& description, std::string_view text) {
  const std::string_view year = find_year(text);
  if (!year.empty()) {
    const std::size_t at = year.data() - text.data();
    const std::size_t comma = text.rfind(", ", at);
    const bool follows_comma = comma != std::string_view::npos && at - comma <= 12;
    const std::size_t end = follows_comma ? comma : text.rfind(' ', at);
    description.add_date(text.substr(end == std::string_view::npos ? 0 : end + 1));
    text = text.substr(0, end == std::string_view::npos ? 0 : end);
  }
  const auto [places, publishers] = split_once(text, vocab::contains(text, " : ") ? " : " : ": ");
  if (publishers.empty()) {
    description.add_publisher(places);
    return;
  }
  for (const std::string_view place : split_at(places, " ; ")) {
    description.add_place(place);
  }
  for (const std::string_view publisher : split_at(publishers, " : ")) {
    description.add_publisher(publisher);
  }
}

/// The text of the icon comes first, as in "TextText".
void add_koha_material(Description& description, std::string_view text) {
  text = vocab::trim(text.substr(0, text.find_first_of(";\n")));
  const std::size_t half = text.size() / 2;
  if (text.substr(0, half) == text.substr(text.size() - half)) {
    text = text.substr(0, half);
  }
  if (!vocab::starts_with_ignoring_case(text, "text")) {
    description.add_type(text);
  }
}

void add_koha_terms(Description& description, std::string_view text, std::string_view tag,
                    const char* source) {
  for (const std::string_view term : koha_values(text)) {
    description.add_field(tag, "  ", {{'a', std::string(term)}, {'2', source}});
    if (term == "online resource") {
      description.set_online();
    }
  }
}

void add_koha_fields(Description& description, std::string_view text, std::string_view tag,
                     std::string_view indicators) {
  for (const std::string_view value : koha_values(text)) {
    description.add_field(tag, indicators, {{'a', std::string(value)}});
  }
}

void add_koha_series(Description& description, std::string_view text) {
  for (const std::string_view value : koha_values(text)) {
    const auto [title, volume] = split_once(value, " ; ");
    description.add_field("490", "0 ", {{'a', std::string(title)}, {'v', std::string(volume)}});
  }
}

/// The class and the item number are parted like two values.
void add_koha_call_number(Description& description, std::string_view text) {
  const auto [number, item] = split_once(text, " | ");
  description.add_field("050", " 4", {{'a', std::string(number)}, {'b', std::string(item)}});
}

void add_koha_links(Description& description, std::string_view text) {
  for (const std::string_view value : koha_values(text)) {
    const std::size_t address = value.find("http");
    if (address != std::string_view::npos && is_web_address(value.substr(address))) {
      description.add_identifier(value.substr(address, value.find_first_of(" )>", address) - address));
    } else {
      description.add_note("500", "Online resource: " + std::string(value));
    }
  }
}

template <void (Description::*Add)(std::string_view)>
void add_each_number(Description& description, std::string_view text) {
  for (const std::string_view value : koha_values(text, "; ")) {
    for (const std::string_view number : split_at(value, " | ")) {
      (description.*Add)(number.ends_with('.') ? number.substr(0, number.size() - 1) : number);
    }
  }
}

void add_koha_subjects(Description& description, std::string_view text, std::string_view tag) {
  for (const std::string_view heading : koha_values(text)) {
    description.add_subject(heading, tag);
  }
}

void add_koha_languages(Description& description, std::string_view text) {
  for (const std::string_view language : koha_values(text, ", ")) {
    description.add_language(language);
  }
}

constexpr KohaLabel all_koha_labels[] = {
    {"By:|Por:|", [](Description& to, Part text) { add_koha_agents(to, text, true); }},
    {"Contributor(s):|Colaborador(es):|",
     [](Description& to, Part text) { add_koha_agents(to, text, false); }},
    {"Material type:|Tipo de material:|", add_koha_material},
    {"Language:|Idioma:|", add_koha_languages},
    {"Original language:|Lenguaje original:|",
     [](Description& to, Part text) { to.add_note("546", "Original language: " + std::string(text)); }},
    {"Series:|", add_koha_series},
    {"Publisher:|Publication details:|Editor:|Detalles de publicación:|", add_koha_imprint},
    {"Copyright date:|Fecha de copyright:|",
     [](Description& to, Part text) {
       to.add_field("264", " 4", {{'c', std::string(text)}});
     }},
    {"Edition:|Edición:|", [](Description& to, Part text) { to.add_note("250", text); }},
    {"Description:|Descripción:|", [](Description& to, Part text) { to.add_extent(text); }},
    {"Content type:|Tipo de contenido:|",
     [](Description& to, Part text) { add_koha_terms(to, text, "336", "rdacontent"); }},
    {"Media type:|Tipo de medio:|",
     [](Description& to, Part text) { add_koha_terms(to, text, "337", "rdamedia"); }},
    {"Carrier type:|Tipo de soporte:|",
     [](Description& to, Part text) { add_koha_terms(to, text, "338", "rdacarrier"); }},
    {"ISBN:|", add_each_number<&Description::add_isbn>},
    {"ISSN:|", add_each_number<&Description::add_issn>},
    {"Other title:|Otro título:|",
     [](Description& to, Part text) { add_koha_fields(to, text, "246", "3 "); }},
    {"Uniform titles:|Títulos uniformes:|",
     [](Description& to, Part text) { add_koha_fields(to, text, "730", "0 "); }},
    {"Subject(s):|Tema(s):|", [](Description& to, Part text) { add_koha_subjects(to, text, "650"); }},
    {"Genre/Form:|Género/Forma:|", [](Description& to, Part text) { add_koha_subjects(to, text, "655"); }},
    {"Additional physical formats:|", [](Description& to, Part text) { to.add_note("530", text); }},
    {"DDC classification:|Clasificación CDD:|",
     [](Description& to, Part text) {
       to.add_field("082", "04", {{'a', std::string(split_once(text, " | ").first)}});
     }},
    {"LOC classification:|Clasificación LoC:|", add_koha_call_number},
    {"NLM classification:|", [](Description& to, Part text) { add_koha_fields(to, text, "060", " 4"); }},
    {"Other classification:|Otra clasificación:|",
     [](Description& to, Part text) { add_koha_fields(to, text, "084", "  "); }},
    {"Online resources:|Recursos en línea:|", add_koha_links},
    {"In:|En:|", [](Description& to, Part text) { to.add_source(text); }},
    {"Dissertation note:|Nota de disertación:|",
     [](Description& to, Part text) {
       to.add_note("502", text);
       to.add_type("Thesis");
     }},
    {"Contents:|Partial contents:|Incomplete contents:|Contenidos:|",
     [](Description& to, Part text) {
       to.add_field("505", "0 ", {{'a', std::string(text)}});
     },
     true},
    {"Summary:|Abstract:|Review:|Scope and content:|Resumen:|",
     [](Description& to, Part text) { to.add_summary(text); }, true},
};

}  // namespace

std::span<const KohaLabel> koha_labels() {
  return all_koha_labels;
}

}  // namespace bibgraph::records
