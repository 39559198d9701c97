#pragma once

#include "endpoint/sparql/operators/context.hpp"

namespace bibgraph::sparql::engine {

/// Whether `path` is `*`, `+` or `?`, which no other pattern can express.
bool is_closure(const Path& path);

/// A group with the solutions of `subject path object`, in which all paths are closures.
Pattern path_as_group(Context& context, const Slot& subject, const Path& path, const Slot& object);

/// A group that binds `variable` to the subject and to the object of each statement.
Pattern nodes_as_group(Context& context, Variable variable);

}  // namespace bibgraph::sparql::engine
