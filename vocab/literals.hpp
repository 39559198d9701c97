#pragma once

#include <string_view>

namespace bibgraph::vocab {

/// Whether `text` is in the lexical space of `datatype`, with real days of the month. Knows XSD's numbers,
/// booleans, dates, times and durations, and LC's EDTF; true for any other datatype.
bool is_valid_literal(std::string_view text, std::string_view datatype);

}  // namespace bibgraph::vocab
