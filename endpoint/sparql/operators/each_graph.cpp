#include <algorithm>
#include <utility>

#include "endpoint/sparql/operators/operators.hpp"

namespace bibgraph::sparql::engine {

namespace {

class EachGraphOperator final : public Operator {
 public:
  EachGraphOperator(Context& context, ActiveGraph graph, std::function<OperatorPtr(Id)> plan_graph)
      : Operator(context, nullptr), graph_(std::move(graph)), plan_graph_(std::move(plan_graph)) {}

 private:
  Batch* produce() override {
    const std::vector<Id>& graphs = *graph_.graphs;
    Batch* batch = pipeline_ ? pipeline_->next() : nullptr;
    while (batch == nullptr && started_ < graphs.size()) {
      pipeline_ = plan_graph_(graphs[started_++]);
      pipeline_->open({.variables = demand().variables});
      batch = pipeline_->next();
    }
    if (batch != nullptr) {
      std::fill_n(batch->add(graph_.variable), batch->size(), graphs[started_ - 1]);
    }
    return batch;
  }

  [[nodiscard]] std::string describe() const override {
    return "for each graph " + context().variable_text(graph_.variable) + ", of which the last:";
  }

  [[nodiscard]] std::vector<const Operator*> inner_pipelines() const override {
    return pipeline_ ? std::vector<const Operator*>{pipeline_.get()} : std::vector<const Operator*>();
  }

  ActiveGraph graph_;
  std::function<OperatorPtr(Id)> plan_graph_;
  std::size_t started_ = 0;
  OperatorPtr pipeline_;
};

}  // namespace

OperatorPtr make_each_graph(Context& context, ActiveGraph graph, std::function<OperatorPtr(Id)> plan_graph) {
  return std::make_unique<EachGraphOperator>(context, std::move(graph), std::move(plan_graph));
}

}  // namespace bibgraph::sparql::engine
