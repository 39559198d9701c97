#pragma once

#include <cstddef>
#include <vector>

#include "endpoint/sparql/syntax/algebra.hpp"
#include "endpoint/sparql/syntax/parse_state.hpp"

// The productions that call one another across files. Each starts at the state's token and takes all of its
// own.
namespace bibgraph::sparql {

// expression_grammar.cpp. Aggregates are added to `aggregating`, and refused if it is null.
Expression read_expression(ParseState& state, Select* aggregating);
/// A constraint is an expression in parentheses, or a call.
bool at_constraint(const ParseState& state);
Expression read_constraint(ParseState& state, Select* aggregating);
/// `( expression AS ?variable )`; without the AS, where that is allowed, the variable is no_variable.
Assignment read_assignment(ParseState& state, Select* aggregating, bool needs_name);
Expression variable_expression(Variable variable);

// path_grammar.cpp
bool at_path(const ParseState& state);
Path read_path(ParseState& state);

// triples_grammar.cpp
bool at_triples(const ParseState& state);
/// Adds triples with the dots between and after them to `basic`, whose number is `basic_pattern`.
void read_triples(ParseState& state, std::size_t basic_pattern, Pattern& basic);
/// The triples of CONSTRUCT, with their braces.
std::vector<TriplePattern> read_template(ParseState& state);

// pattern_grammar.cpp
Pattern read_group(ParseState& state);
/// What follows VALUES.
InlineData read_inline_data(ParseState& state);

// query_grammar.cpp
Select read_subquery(ParseState& state);
void read_query(ParseState& state, Query& query);

}  // namespace bibgraph::sparql
