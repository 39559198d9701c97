#include "endpoint/sparql/syntax/parser.hpp"

#include <fmt/format.h>

#include "endpoint/sparql/syntax/grammar.hpp"

namespace bibgraph::sparql {

SyntaxError::SyntaxError(std::size_t line, std::size_t column, std::string_view cause)
    : io::UsageError(fmt::format("line {}, column {}: {}", line, column, cause)),
      line_(line),
      column_(column) {}

Query parse_query(std::string_view text, const ParseOptions& options) {
  Query query;
  ParseState state(text, options, query);
  read_query(state, query);
  return query;
}

}  // namespace bibgraph::sparql
