#pragma once

#include <cstddef>
#include <string_view>

// The inner loops of string filters, sixteen bytes at a time.
namespace bibgraph::sparql {

/// As string_view::find, but never quadratic.
std::size_t find_part(std::string_view text, std::string_view part);

/// Copies `text` to `out`, flipping the case of the ASCII letters in the alphabet that starts with `first`
/// ('a' or 'A'). Returns whether the text is all ASCII.
bool flip_ascii_case(std::string_view text, char first, char* out);

}  // namespace bibgraph::sparql
