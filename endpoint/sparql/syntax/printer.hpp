#pragma once

#include <string>

#include "endpoint/sparql/syntax/algebra.hpp"

// Parts of a query on one line, for plans. IRIs are shortened by vocab::prefixes; the pattern of an EXISTS is
// left out.
namespace bibgraph::sparql {

std::string to_text(const vocab::Term& term);
std::string to_text(const Path& path);
std::string to_text(const Slot& slot, const Query& query);
std::string to_text(const Expression& expression, const Query& query);
std::string to_text(const Aggregate& aggregate, const Query& query);

}  // namespace bibgraph::sparql
