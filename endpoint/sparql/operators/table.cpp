#include <algorithm>
#include <utility>

#include "endpoint/sparql/operators/operators.hpp"

namespace bibgraph::sparql::engine {

namespace {

class TableOperator final : public Operator {
 public:
  TableOperator(Context& context, std::shared_ptr<const Batch> table, std::string label)
      : Operator(context, nullptr), table_(std::move(table)), label_(std::move(label)), output_(budget()) {}

 private:
  Batch* produce() override {
    const std::size_t count = std::min(sizes_.next(), table_->size() - position_);
    if (count == 0) {
      return nullptr;
    }
    output_.reset(0);
    output_.append(*table_, position_, count, demand().variables);
    position_ += count;
    return &output_;
  }

  [[nodiscard]] std::string describe() const override {
    return table_->variables().empty() ? label_
                                       : label_ + " " + context().variables_text(table_->variables());
  }

  std::shared_ptr<const Batch> table_;
  std::string label_;
  std::size_t position_ = 0;
  BatchSizes sizes_;
  Batch output_;
};

}  // namespace

OperatorPtr make_table(Context& context, std::shared_ptr<const Batch> table, std::string label) {
  return std::make_unique<TableOperator>(context, std::move(table), std::move(label));
}

OperatorPtr make_unit(Context& context) {
  auto table = std::make_shared<Batch>(context.budget);
  table->reset(1);
  return make_table(context, std::move(table), "start");
}

}  // namespace bibgraph::sparql::engine
