#pragma once

#include <array>
#include <memory>
#include <optional>

#include "endpoint/sparql/operators/triple_reader.hpp"

namespace bibgraph::sparql::engine {

using IdTriple = std::array<Id, position_count>;

/// Makes the graph of a CONSTRUCT or DESCRIBE from the solutions of its pattern.
class TripleSource {
 public:
  virtual ~TripleSource() = default;

  /// Each triple once; none at the end.
  virtual std::optional<IdTriple> next() = 0;
};

/// `solutions` must be open, and outlive the source.
std::unique_ptr<TripleSource> make_construct(Context& context, Operator& solutions);
std::unique_ptr<TripleSource> make_describe(Context& context, Operator& solutions, ActiveGraph graph);

}  // namespace bibgraph::sparql::engine
