#include "endpoint/sparql/operators/operator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace bibgraph::sparql::engine {

void Demand::insist_on_duplicates() {
  variables.remove(weight);
  weight = no_variable;
  duplicates = true;
}

Operator::Operator(Context& context, OperatorPtr input) : context_(&context), input_(std::move(input)) {
  constexpr std::size_t max_operators = 12000;
  if (context.operator_count == max_operators) {
    throw LimitExceeded(fmt::format("the query needs a plan of more than {} steps", max_operators));
  }
  ++context.operator_count;
}

void Operator::open(const Demand& demand) {
  demand_ = demand;
  Demand of_input = demand;
  prepare(of_input);
  if (input_) {
    input_->open(of_input);
  }
}

Batch* Operator::next() {
  constexpr std::size_t work_per_batch = 32;
  while (Batch* batch = produce()) {
    budget().tick(work_per_batch + batch->size());
    if (!batch->empty()) {
      actual_rows_ += batch->size();
      return batch;
    }
  }
  return nullptr;
}

void Operator::graft(OperatorPtr& pipeline, OperatorPtr source) {
  OperatorPtr* first = &pipeline;
  while ((*first)->input_) {
    first = &(*first)->input_;
  }
  *first = std::move(source);
}

void Operator::explain(std::string& out, std::size_t depth) const {
  constexpr double largest_shown = 1e12 - 1;
  if (input_) {
    input_->explain(out, depth);
  }
  out += fmt::format("{:>12.0f} {:>12}  {}{}\n", std::ceil(std::min(estimated_rows_, largest_shown)),
                     actual_rows_, std::string(2 * depth, ' '), describe());
  for (const Operator* inner : inner_pipelines()) {
    inner->explain(out, depth + 1);
  }
}

Argument::Argument(Context& context, VariableSet given)
    : Operator(context, nullptr),
      given_(std::move(given)),
      row_variable_(context.new_variable()),
      output_(context.budget) {}

Batch* Argument::produce() {
  const Batch* source = std::exchange(pending_, nullptr);
  if (source == nullptr) {
    return nullptr;
  }
  output_.reset(0);
  output_.append(*source, demand().variables);
  if (demand().variables.contains(row_variable_)) {
    Id* numbers = output_.add(row_variable_);
    std::iota(numbers, numbers + output_.size(), Id{0});
  }
  return &output_;
}

}  // namespace bibgraph::sparql::engine
