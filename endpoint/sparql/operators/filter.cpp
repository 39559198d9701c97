#include <utility>

#include "endpoint/sparql/operators/operators.hpp"

namespace bibgraph::sparql::engine {

namespace {

class FilterOperator final : public Operator {
 public:
  FilterOperator(Context& context, OperatorPtr input, FormulaPtr formula)
      : Operator(context, std::move(input)), formula_(std::move(formula)), rows_(budget()) {}

 private:
  void prepare(Demand& of_input) override { formula_->open(of_input); }

  Batch* produce() override {
    Batch* batch = input().next();
    if (batch != nullptr) {
      formula_->select(*batch, rows_);
      batch->keep(rows_);
    }
    return batch;
  }

  [[nodiscard]] std::string describe() const override { return "filter " + formula_->text(); }
  [[nodiscard]] std::vector<const Operator*> inner_pipelines() const override {
    return formula_->pipelines();
  }

  FormulaPtr formula_;
  Buffer<RowNumber> rows_;
};

}  // namespace

OperatorPtr make_filter(Context& context, OperatorPtr input, FormulaPtr formula) {
  return std::make_unique<FilterOperator>(context, std::move(input), std::move(formula));
}

}  // namespace bibgraph::sparql::engine
