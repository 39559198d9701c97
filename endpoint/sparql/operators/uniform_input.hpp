#pragma once

#include <vector>

#include "endpoint/sparql/operators/operator.hpp"

namespace bibgraph::sparql::engine {

/// Splits an operator's batches so that each of some variables is either bound throughout a batch or has no
/// column in it. A join can then choose one way of searching for the whole batch.
class UniformInput {
 public:
  UniformInput(Budget& budget, std::vector<Variable> variables)
      : variables_(std::move(variables)), part_(budget), rows_(budget), other_rows_(budget) {}

  /// As Operator::next().
  Batch* next(Operator& input);

 private:
  void split_off(const std::vector<const Id*>& mixed_columns);

  std::vector<Variable> variables_;
  Batch* rest_ = nullptr;
  Batch part_;
  Buffer<RowNumber> rows_;
  Buffer<RowNumber> other_rows_;
};

}  // namespace bibgraph::sparql::engine
