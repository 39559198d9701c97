#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "endpoint/sparql/syntax/algebra.hpp"
#include "vocab/term.hpp"

namespace bibgraph::sparql::naive {

struct Statement {
  std::array<vocab::OwnedTerm, 3> terms;
  std::string graph;  ///< Empty for the default graph.
};

using Table = std::vector<std::vector<std::optional<vocab::OwnedTerm>>>;

/// The answer to a SELECT by the definitions of the standard: bottom up, with nested loops. None if a step
/// on the way has more than `max_rows` solutions.
std::optional<Table> evaluate(const Query& query, const std::vector<Statement>& statements,
                              std::size_t max_rows);

}  // namespace bibgraph::sparql::naive
