#include "endpoint/sparql/columns/batch.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace bibgraph::sparql::engine {

namespace {

void copy_rows(Budget& budget, const Id* from, Rows rows, Id* to) {
  budget.repeat(rows.size(), [from, rows, to](std::size_t index) { to[index] = from[rows[index]]; });
}

}  // namespace

std::size_t Batch::place_of(Variable variable) const {
  return std::find(variables_.begin(), variables_.end(), variable) - variables_.begin();
}

const Id* Batch::find(Variable variable) const {
  const std::size_t place = place_of(variable);
  return place < variables_.size() ? columns_[place].data() : nullptr;
}

Id* Batch::find(Variable variable) {
  const std::size_t place = place_of(variable);
  return place < variables_.size() ? columns_[place].data() : nullptr;
}

const Id* Batch::column(Variable variable) const {
  const Id* found = find(variable);
  return found != nullptr ? found : unbound_.resize(size_, no_id);
}

void Batch::reset(std::size_t size) {
  variables_.clear();
  size_ = size;
}

Id* Batch::add(Variable variable) {
  if (variables_.size() == columns_.size()) {
    columns_.emplace_back(*budget_);
  }
  Id* added = columns_[variables_.size()].resize(size_);
  variables_.push_back(variable);
  return added;
}

void Batch::remove(Variable variable) {
  const std::size_t place = place_of(variable);
  if (place < variables_.size()) {
    columns_[place].swap(columns_[variables_.size() - 1]);
    variables_[place] = variables_.back();
    variables_.pop_back();
  }
}

void Batch::rename(Variable from, Variable to) {
  std::replace(variables_.begin(), variables_.end(), from, to);
}

void Batch::gather(const Batch& source, Rows rows, const VariableSet& wanted) {
  reset(rows.size());
  for (std::size_t place = 0; place < source.variables_.size(); ++place) {
    if (wanted.contains(source.variables_[place])) {
      copy_rows(*budget_, source.columns_[place].data(), rows, add(source.variables_[place]));
    }
  }
}

void Batch::merge(const Batch& source, Rows rows, const VariableSet& wanted) {
  for (std::size_t place = 0; place < source.variables_.size(); ++place) {
    const Variable variable = source.variables_[place];
    if (!wanted.contains(variable)) {
      continue;
    }
    const Id* from = source.columns_[place].data();
    if (Id* to = find(variable)) {
      budget_->repeat(size_,
                      [=](std::size_t row) { to[row] = to[row] != no_id ? to[row] : from[rows[row]]; });
    } else {
      copy_rows(*budget_, from, rows, add(variable));
    }
  }
}

void Batch::append(const Batch& source, std::size_t first, std::size_t count, const VariableSet& wanted) {
  if (size_ + count >= std::numeric_limits<RowNumber>::max()) {
    throw MemoryLimitExceeded("the query needs a table of more than 4 billion rows");
  }
  for (std::size_t place = 0; place < source.variables_.size(); ++place) {
    const Variable variable = source.variables_[place];
    if (!wanted.contains(variable)) {
      continue;
    }
    const std::size_t own_place = place_of(variable);
    if (own_place == variables_.size()) {
      add(variable);
      columns_[own_place].assign(size_, no_id);
    }
    columns_[own_place].append({source.columns_[place].data() + first, count});
    budget_->tick(count);
  }
  size_ += count;
  for (std::size_t place = 0; place < variables_.size(); ++place) {
    columns_[place].resize(size_, no_id);
  }
}

void Batch::keep(Rows rows) {
  if (rows.size() == size_) {
    return;
  }
  size_ = rows.size();
  for (std::size_t place = 0; place < variables_.size(); ++place) {
    Buffer<Id>& ids = columns_[place];
    copy_rows(*budget_, ids.data(), rows, ids.data());
    ids.resize(size_);
  }
}

void number_rows(Buffer<RowNumber>& rows, std::size_t count) {
  rows.resize(count);
  std::iota(rows.begin(), rows.end(), RowNumber{0});
}

}  // namespace bibgraph::sparql::engine
