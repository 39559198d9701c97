#include "endpoint/sparql/operators/uniform_input.hpp"

#include <algorithm>
#include <utility>

namespace bibgraph::sparql::engine {

Batch* UniformInput::next(Operator& input) {
  if (rest_ == nullptr || rest_->empty()) {
    rest_ = input.next();
  }
  if (rest_ == nullptr) {
    return nullptr;
  }
  std::vector<const Id*> mixed_columns;
  for (const Variable variable : variables_) {
    const Id* ids = rest_->find(variable);
    if (ids != nullptr && std::find(ids, ids + rest_->size(), no_id) != ids + rest_->size()) {
      mixed_columns.push_back(ids);
    }
  }
  if (mixed_columns.empty()) {
    return std::exchange(rest_, nullptr);
  }
  split_off(mixed_columns);
  return &part_;
}

void UniformInput::split_off(const std::vector<const Id*>& mixed_columns) {
  rows_.clear();
  other_rows_.clear();
  for (RowNumber row = 0; row < rest_->size(); ++row) {
    const bool like_first = std::all_of(mixed_columns.begin(), mixed_columns.end(), [row](const Id* ids) {
      return (ids[row] == no_id) == (ids[0] == no_id);
    });
    (like_first ? rows_ : other_rows_).push_back(row);
  }
  VariableSet kept(rest_->variables());
  for (const Variable variable : variables_) {
    if (rest_->column(variable)[0] == no_id) {
      kept.remove(variable);
    }
  }
  part_.gather(*rest_, rows_, kept);
  rest_->keep(other_rows_);
}

}  // namespace bibgraph::sparql::engine
