#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// What the form of a piece of free text tells about it.
namespace bibgraph::records {

/// The trimmed parts between separators, without the empty ones.
std::vector<std::string_view> split_at(std::string_view text, std::string_view separator);
/// What comes before and after the first separator, trimmed.
std::pair<std::string_view, std::string_view> split_once(std::string_view text, std::string_view separator);

bool is_uri(std::string_view text);
bool is_web_address(std::string_view text);

/// The first plausible year in "2018-10", "Spring, c1998" or "20181005"; "" if there is none.
std::string_view find_year(std::string_view text);
/// "2022-03-01T18:50:42Z", as a repository stamps the day on which it took an item in.
bool is_timestamp(std::string_view text);

/// Whether the name has a word such as "University" or "GmbH".
bool names_organisation(std::string_view name);
/// "Austen, Jane, 1775-1817" gives the name and the dates.
std::pair<std::string_view, std::string_view> split_life_dates(std::string_view name);

struct Identifier {
  enum class Kind : std::uint8_t { doi, handle, urn, isbn, issn, url, oai, citation, other };

  Kind kind;
  std::string value;  ///< Without a label or a resolver's address.
};

Identifier read_identifier(std::string_view text);

/// The text of an abstract that is HTML, escaped once more or not. Any other text is returned as it is.
std::string without_html(std::string_view text);

}  // namespace bibgraph::records
