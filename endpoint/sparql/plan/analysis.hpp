#pragma once

#include "endpoint/sparql/columns/variable_set.hpp"
#include "endpoint/sparql/syntax/algebra.hpp"

// What follows from the shape of a query, whatever the data.
namespace bibgraph::sparql::engine {

/// Whether a part of a group is joined, and so may change places with its like: no OPTIONAL, MINUS or BIND.
bool is_joined(const Pattern& part);

/// Variables that every solution of `pattern` binds.
VariableSet certain_variables(const Pattern& pattern);

/// The variables that a filter, OPTIONAL, MINUS or BIND of `group` mentions and might find unbound. To join
/// solutions with a group, one may evaluate it starting from them only if they bind none of these.
VariableSet sensitive_variables(const Pattern& group);

/// The variables that more than one place in the query can bind. Only their ids are ever matched against
/// others, so only they must be canonical when they are computed.
VariableSet variables_bound_twice(const Query& query);

}  // namespace bibgraph::sparql::engine
