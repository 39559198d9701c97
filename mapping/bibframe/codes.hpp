#pragma once

#include <string_view>

#include "vocab/name.hpp"

namespace bibgraph::bibframe {

/// A member of one of the lists in codes/*.tsv.
struct Code {
  vocab::Name iri;
  std::string_view code;
  std::string_view label;  ///< May be empty.
};

/// The member of `list` with this code, in either case, or null: find_code("relators", "aut").
const Code* find_code(std::string_view list, std::string_view code);

/// The member of `list` with this label, in either case, or null.
const Code* find_code_by_label(std::string_view list, std::string_view label);

/// The member of any list that has this IRI, or null.
const Code* find_code(vocab::Name iri);

}  // namespace bibgraph::bibframe
