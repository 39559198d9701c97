#include <bit>
#include <span>
#include <utility>

#include "endpoint/sparql/operators/operators.hpp"

namespace bibgraph::sparql::engine {

namespace {

class JoinKeyOperator final : public Operator {
 public:
  JoinKeyOperator(Context& context, OperatorPtr input, Variable variable)
      : Operator(context, std::move(input)), variable_(variable), reader_(context.terms) {}

 private:
  Batch* produce() override {
    Batch* batch = input().next();
    if (batch != nullptr) {
      for (Id& id : std::span(batch->find(variable_), batch->size())) {
        id = id != no_id && context().terms.sorts_by_id(id) ? id : key_of(id);
      }
    }
    return batch;
  }

  /// Numbers that are equal are so as floats too. All other values that `=` compares by meaning share one
  /// key.
  Id key_of(Id id) {
    const Value value = reader_.value(id);
    if (!value.is_error() && (!value.is_literal() || value.is_text())) {
      return id;
    }
    const auto number = value.is_number() ? static_cast<float>(value.to_double()) : 0.0F;
    return context().terms.local_id(Value::integer(number == 0 ? 0 : std::bit_cast<std::uint32_t>(number)));
  }

  [[nodiscard]] std::string describe() const override {
    return "join key " + context().variable_text(variable_);
  }

  Variable variable_;
  TermReader reader_;
};

}  // namespace

OperatorPtr make_join_key(Context& context, OperatorPtr input, Variable variable) {
  return std::make_unique<JoinKeyOperator>(context, std::move(input), variable);
}

}  // namespace bibgraph::sparql::engine
