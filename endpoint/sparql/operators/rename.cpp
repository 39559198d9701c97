#include <fmt/core.h>
#include <utility>

#include "endpoint/sparql/operators/operators.hpp"

namespace bibgraph::sparql::engine {

namespace {

class RenameOperator final : public Operator {
 public:
  RenameOperator(Context& context, OperatorPtr input, Variable from, Variable to)
      : Operator(context, std::move(input)), from_(from), to_(to) {}

 private:
  void prepare(Demand& of_input) override { of_input.variables.add(from_); }

  Batch* produce() override {
    Batch* batch = input().next();
    if (batch != nullptr) {
      batch->rename(from_, to_);
    }
    return batch;
  }

  [[nodiscard]] std::string describe() const override {
    return fmt::format("hide {} as {}", context().variable_text(from_), context().variable_text(to_));
  }

  Variable from_;
  Variable to_;
};

}  // namespace

OperatorPtr make_rename(Context& context, OperatorPtr input, Variable from, Variable to) {
  return std::make_unique<RenameOperator>(context, std::move(input), from, to);
}

}  // namespace bibgraph::sparql::engine
