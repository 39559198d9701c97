#pragma once

#include <cstddef>
#include <memory>

#include "endpoint/sparql/syntax/algebra.hpp"
#include "endpoint/sparql/values/evaluator.hpp"
#include "endpoint/sparql/values/value.hpp"

namespace bibgraph::sparql {

/// One aggregate over all groups, which are numbered densely from 0. The caller sees to DISTINCT.
class Accumulator {
 public:
  virtual ~Accumulator() = default;

  /// Takes errors too: they spoil SUM, AVG and GROUP_CONCAT, and the others skip them. COUNT(*) wants any
  /// value but an error. Copies the text that it keeps.
  virtual void add(std::size_t group, const Value& value) = 0;
  /// Also for a group that nothing was added to. The text lasts until the next add().
  [[nodiscard]] virtual Value result(std::size_t group) const = 0;
  /// The memory in use; quick to ask.
  [[nodiscard]] virtual std::size_t bytes() const = 0;
};

std::unique_ptr<Accumulator> make_accumulator(const Aggregate& aggregate, const Environment& environment);

}  // namespace bibgraph::sparql
