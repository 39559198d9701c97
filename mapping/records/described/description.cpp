#include "mapping/records/described/description.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "mapping/records/described/forms.hpp"
#include "mapping/records/marc/fixed_fields.hpp"
#include "vocab/languages.hpp"
#include "vocab/text.hpp"

namespace bibgraph::records {

void Description::add_field(std::string_view tag, std::string_view indicators, Subfields subfields) {
  for (auto& subfield : subfields) {
    subfield.second = std::string(vocab::trim(subfield.second));
  }
  std::erase_if(subfields, [](const auto& subfield) { return subfield.second.empty(); });
  // A source or a role says nothing by itself.
  const bool has_content = std::any_of(subfields.begin(), subfields.end(),
                                       [](const auto& subfield) { return vocab::is_alpha(subfield.first); });
  if (has_content) {
    fields_.push_back({std::string(tag), std::string(indicators), std::move(subfields)});
  }
}

void Description::add_title(std::string_view title, std::string_view subtitle,
                            std::string_view responsibility) {
  title = vocab::trim(title);
  if (title.empty() || title == title_) {
    return;
  }
  if (!title_.empty()) {
    add_field("246", "3 ", {{'a', std::string(title)}, {'b', std::string(subtitle)}});
    return;
  }
  title_ = title;
  add_field("245", "00", {{'a', title_}, {'b', std::string(subtitle)}, {'c', std::string(responsibility)}});
}

void Description::add_agent(std::string_view name, AgentKind kind, std::string_view role, bool is_main) {
  name = vocab::trim(name);
  if (name.empty()) {
    return;
  }
  if (names_organisation(name)) {
    kind = AgentKind::organisation;
  } else if (kind == AgentKind::unknown && vocab::contains(name, ',')) {
    kind = AgentKind::person;
  }
  const bool is_code = role.size() == 3 && std::all_of(role.begin(), role.end(), vocab::is_lower);
  const std::pair<char, std::string> relator(is_code ? '4' : 'e', role);
  if (kind == AgentKind::unknown) {
    add_field("720", "  ", {{'a', std::string(name)}, relator});
    return;
  }
  is_main = is_main && !std::exchange(has_main_entry_, true);
  if (kind == AgentKind::organisation) {
    add_field(is_main ? "110" : "710", "2 ", {{'a', std::string(name)}, relator});
    return;
  }
  const auto [person, dates] = split_life_dates(name);
  add_field(is_main ? "100" : "700", vocab::contains(person, ',') ? "1 " : "0 ",
            {{'a', std::string(person)}, {'d', std::string(dates)}, relator});
}

void Description::add_creator(std::string_view name, AgentKind kind, std::string_view role) {
  add_agent(name, kind, role.empty() ? "aut" : role, true);
}

void Description::add_contributor(std::string_view name, AgentKind kind, std::string_view role) {
  add_agent(name, kind, role.empty() ? "ctb" : role, false);
}

void Description::add_place(std::string_view place) {
  imprint_.emplace_back('a', place);
}

void Description::add_publisher(std::string_view name) {
  imprint_.emplace_back('b', name);
}

void Description::add_date(std::string_view text) {
  if (!vocab::trim(text).empty()) {
    dates_.emplace_back(vocab::trim(text));
  }
}

void Description::add_language(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view name = vocab::trim(vocab::take_until(rest, ';'));
    const vocab::Language* language = name.empty() ? nullptr : vocab::find_language(name);
    if (language == nullptr && !name.empty()) {
      builder_.warn("546",
                    fmt::format("the language {} is not known and was kept as a note", quote_excerpt(name)));
    }
    if (language != nullptr && std::count(languages_.begin(), languages_.end(), language->marc) == 0) {
      languages_.push_back(language->marc);
    }
    const bool is_code = name.substr(0, name.find_first_of("-_")).size() <= 3;
    if (language == nullptr || !is_code) {
      add_note("546", name);
    }
  }
}

void Description::add_type(std::string_view text) {
  text = vocab::trim(text);
  const Genre* genre = find_genre(text);
  if (genre != nullptr && (genre_ == nullptr || genre < genre_)) {
    genre_ = genre;
  }
  online_ = online_ || names_online_form(text);
  const bool repeats_term = genre != nullptr && vocab::equals_ignoring_case(text, genre->term);
  if (!is_uri(text) && !repeats_term) {
    add_field("655", " 4", {{'a', std::string(text)}});
  }
}

void Description::add_subject(std::string_view heading, std::string_view tag) {
  heading = vocab::trim(heading);
  for (const std::string_view prefix : {"info:eu-repo/classification/ddc/", "ddc:"}) {
    if (heading.starts_with(prefix)) {
      add_field("082", "04", {{'a', std::string(heading.substr(prefix.size()))}});
      return;
    }
  }
  Subfields subfields;
  for (const std::string_view part : split_at(heading, is_uri(heading) ? " -- " : "--")) {
    subfields.emplace_back(subfields.empty() ? 'a' : 'x', part);
  }
  if (is_web_address(heading)) {
    subfields.emplace_back('0', heading);
  }
  add_field(tag, " 4", std::move(subfields));
}

void Description::add_isbn(std::string_view text) {
  add_note("020", text);
}

void Description::add_issn(std::string_view text) {
  issns_.emplace_back(vocab::trim(text));
}

void Description::add_identifier(std::string_view text) {
  const Identifier identifier = read_identifier(text);
  const std::string value(identifier.value);
  switch (identifier.kind) {
    case Identifier::Kind::doi:
      add_field("024", "7 ", {{'a', value}, {'2', "doi"}});
      return add_link("https://doi.org/" + value);
    case Identifier::Kind::handle:
      add_field("024", "7 ", {{'a', value}, {'2', "hdl"}});
      return add_link(is_web_address(vocab::trim(text)) ? std::string(text)
                                                        : "https://hdl.handle.net/" + value);
    case Identifier::Kind::urn:
      return add_field("024", "7 ", {{'a', value}, {'2', "urn"}});
    case Identifier::Kind::isbn:
      return add_isbn(value);
    case Identifier::Kind::issn:
      return add_issn(value);
    case Identifier::Kind::url:
      return add_link(value);
    case Identifier::Kind::oai:
      return add_note("035", value);
    case Identifier::Kind::citation:
      return add_note("524", value);
    case Identifier::Kind::other:
      return add_field("024", "8 ", {{'a', value}});
  }
}

void Description::add_source(std::string_view text) {
  const Identifier identifier = read_identifier(text);
  if (identifier.kind == Identifier::Kind::issn) {
    add_issn(identifier.value);
  } else if (!identifier.value.empty()) {
    sources_.emplace_back(vocab::trim(text));
  }
}

void Description::add_extent(std::string_view text) {
  const auto [rest, dimensions] = split_once(text, " ; ");
  const auto [extent, details] = split_once(rest, " : ");
  add_field("300", "  ",
            {{'a', std::string(extent)}, {'b', std::string(details)}, {'c', std::string(dimensions)}});
}

void Description::add_summary(std::string_view text) {
  add_note("520", without_html(text));
}

std::string Description::add_publication() {
  const auto rank = [](const std::string& date) {
    const std::string_view year = find_year(date);
    return std::tuple(year.empty(), date.starts_with("info:"), is_timestamp(date), year);
  };
  const auto issued =
      std::min_element(dates_.begin(), dates_.end(),
                       [&](const auto& left, const auto& right) { return rank(left) < rank(right); });
  const std::string date = issued == dates_.end() || issued->starts_with("info:") ? "" : *issued;
  imprint_.emplace_back('c', date);
  add_field("264", " 1", imprint_);
  for (const std::string& other : dates_) {
    if (other != date) {
      add_note("500", "Other date: " + other);
    }
  }
  return std::string(find_year(date));
}

void Description::add_hosts() {
  const char level = genre_ == nullptr ? 'm' : genre_->level;
  for (const std::string& source : sources_) {
    add_field(level == 'a' ? "773" : "786", "0 ", {{is_uri(source) ? 'o' : 't', source}});
  }
  // On anything but a serial, an ISSN is that of the journal or series which it appeared in.
  for (const std::string& issn : issns_) {
    if (level == 's') {
      add_note("022", issn);
    } else {
      add_field("773", "0 ", {{'x', issn}});
    }
  }
}

std::string Description::field_008(std::string_view year) const {
  constexpr std::size_t type_of_date = 6;
  constexpr std::size_t form_of_item = 23;
  constexpr std::size_t form_of_visual_item = 29;
  constexpr std::size_t nature_of_contents = 24;
  std::string field(field_008_size, '|');
  if (!year.empty()) {
    field.replace(type_of_date, 9, fmt::format("s{}    ", year));
  }
  if (online_) {
    field[genre_ != nullptr && vocab::contains("egkr", genre_->type) ? form_of_visual_item : form_of_item] =
        'o';
  }
  if (genre_ != nullptr && genre_->contents != ' ') {
    field.replace(nature_of_contents, 4, fmt::format("{}   ", genre_->contents));
  }
  if (!languages_.empty()) {
    field.replace(field_008_language, 3, languages_.front());
  }
  return field;
}

void Description::write_data_fields() {
  std::stable_sort(fields_.begin(), fields_.end(),
                   [](const DraftField& left, const DraftField& right) { return left.tag < right.tag; });
  std::set<DraftField> written;
  for (DraftField& field : fields_) {
    if (field.tag == "245" && has_main_entry_) {
      field.indicators[0] = '1';
    }
    if (!written.insert(field).second) {
      continue;
    }
    builder_.data_field(builder_.keep(field.tag), field.indicators.substr(0, 1), field.indicators.substr(1));
    for (const auto& [code, value] : field.subfields) {
      builder_.subfield(code, builder_.keep(value));
    }
  }
}

void Description::write() {
  const std::string year = add_publication();
  if (!id_.empty()) {
    builder_.control_field("001", builder_.keep(id_));
  }
  if (fields_.empty()) {
    throw Unreadable("the record describes nothing: it has no title, name or identifier");
  }
  if (title_.empty()) {
    builder_.warn("245", "the record has no title");
  }
  add_hosts();
  std::string leader(book_leader);
  if (genre_ != nullptr) {
    leader[leader_type] = genre_->type;
    leader[leader_level] = genre_->level;
    add_field("655", " 4", {{'a', std::string(genre_->term)}});
    const bool has_thesis_note = std::any_of(fields_.begin(), fields_.end(),
                                             [](const DraftField& field) { return field.tag == "502"; });
    add_note("502", genre_->contents == 'm' && !has_thesis_note ? genre_->term : "");
  }
  Subfields languages;
  for (const std::string_view code : languages_) {
    languages.emplace_back('a', code);
  }
  add_field("041", "  ", std::move(languages));
  builder_.leader(builder_.keep(leader));
  if (online_) {
    builder_.control_field("007", "cr");
  }
  builder_.control_field("008", builder_.keep(field_008(year)));
  write_data_fields();
}

}  // namespace bibgraph::records
