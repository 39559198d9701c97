#pragma once

#include <compare>
#include <optional>
#include <string>

#include "endpoint/sparql/values/value.hpp"

namespace bibgraph::sparql {

/// SPARQL's `=`; none for a type error. For an IRI, a blank node, a string and a string with a language it
/// is true exactly when the other is the same term.
std::optional<bool> equal_values(const Value& left, const Value& right);

/// SPARQL's `<` and `>`; none for a type error, unordered for NaN. Strings compare by code point.
std::optional<std::partial_ordering> compare_values(const Value& left, const Value& right);

/// Appends bytes that sort, as unsigned, in the order of ORDER BY: errors, blank nodes, IRIs, numbers, dates
/// and times, booleans, strings, other literals. Blank nodes, IRIs and strings go by their UTF-8 bytes, and
/// equal strings by their language, none first. No key is the start of another, so keys may be joined, and
/// inverting every bit reverses the order. Equal numbers, such as 1 and 1.0, have equal keys.
void append_sort_key(std::string& out, const Value& value);

/// Compares as the two sort keys would.
std::weak_ordering order_values(const Value& left, const Value& right);

}  // namespace bibgraph::sparql
