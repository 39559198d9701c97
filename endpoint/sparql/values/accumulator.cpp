#include "endpoint/sparql/values/accumulator.hpp"

#include <cstdint>
#include <string>
#include <vector>

#include "endpoint/sparql/values/compare.hpp"
#include "endpoint/sparql/values/numbers.hpp"
#include "endpoint/sparql/values/workspace.hpp"

namespace bibgraph::sparql {
namespace {

/// Keeps a `State` for each group.
template <typename State>
class GroupStates : public Accumulator {
 public:
  [[nodiscard]] std::size_t bytes() const override {
    return states_.capacity() * sizeof(State) + text_bytes_;
  }

 protected:
  State& state_for(std::size_t group) {
    if (group >= states_.size()) {
      states_.resize(group + 1);
    }
    return states_[group];
  }

  [[nodiscard]] const State& state_of(std::size_t group) const {
    return group < states_.size() ? states_[group] : untouched_;
  }

  void count_text(std::size_t before, std::size_t after) { text_bytes_ += after - before; }

 private:
  std::vector<State> states_;
  State untouched_{};
  std::size_t text_bytes_ = 0;
};

class CountAccumulator : public GroupStates<std::uint64_t> {
 public:
  void add(std::size_t group, const Value& value) override { state_for(group) += value.is_error() ? 0 : 1; }
  [[nodiscard]] Value result(std::size_t group) const override { return Value::integer(state_of(group)); }
};

struct RunningSum {
  Value total = Value::integer(0);
  std::uint64_t count = 0;
};

class SumAccumulator : public GroupStates<RunningSum> {
 public:
  explicit SumAccumulator(bool average) : average_(average) {}

  void add(std::size_t group, const Value& value) override {
    RunningSum& sum = state_for(group);
    sum.total = calculate('+', sum.total, value);
    ++sum.count;
  }

  [[nodiscard]] Value result(std::size_t group) const override {
    const RunningSum& sum = state_of(group);
    return average_ && sum.count > 0 ? calculate('/', sum.total, Value::integer(sum.count)) : sum.total;
  }

 private:
  bool average_;
};

struct ChosenValue {
  Value value;
  std::vector<char> text;  ///< What `value` views; unlike a string's, it stays in place when moved.
};

/// MIN, MAX and SAMPLE.
class ChoiceAccumulator : public GroupStates<ChosenValue> {
 public:
  explicit ChoiceAccumulator(AggregateKind kind) : kind_(kind) {}

  void add(std::size_t group, const Value& value) override {
    ChosenValue& chosen = state_for(group);
    if (!value.is_error() && (chosen.value.is_error() || beats(value, chosen.value))) {
      choose(value, chosen);
    }
  }

  [[nodiscard]] Value result(std::size_t group) const override { return state_of(group).value; }

 private:
  [[nodiscard]] bool beats(const Value& value, const Value& chosen) const {
    if (kind_ == AggregateKind::sample) {
      return false;
    }
    const std::weak_ordering order = order_values(value, chosen);
    return kind_ == AggregateKind::minimum ? std::is_lt(order) : std::is_gt(order);
  }

  void choose(const Value& value, ChosenValue& chosen) {
    if (value.is_computed()) {
      chosen.value = value;
      return;
    }
    vocab::Term term = value.term(unused_);
    const std::size_t before = chosen.text.capacity();
    chosen.text.resize(term.value.size() + term.datatype.size() + term.language.size());
    count_text(before, chosen.text.capacity());
    char* next = chosen.text.data();
    for (std::string_view* part : {&term.value, &term.datatype, &term.language}) {
      *part = {next, part->copy(next, part->size())};
      next += part->size();
    }
    chosen.value = Value::of(term);
  }

  AggregateKind kind_;
  io::Arena unused_;
};

struct JoinedText {
  std::string text;
  bool started = false;
  bool spoilt = false;
};

class ConcatAccumulator : public GroupStates<JoinedText> {
 public:
  ConcatAccumulator(std::string_view separator, const Environment& environment)
      : separator_(separator), environment_(environment) {}

  void add(std::size_t group, const Value& value) override {
    JoinedText& joined = state_for(group);
    joined.spoilt = joined.spoilt || value.is_error() || value.type() == ValueType::blank;
    if (joined.spoilt) {
      return;
    }
    digits_.clear();
    const std::string_view text = value.term(digits_).value;
    const std::string_view separator = joined.started ? std::string_view(separator_) : "";
    if (joined.text.size() + separator.size() + text.size() > environment_.max_string_bytes) {
      throw_string_too_large(environment_);
    }
    const std::size_t before = joined.text.capacity();
    joined.text.append(separator).append(text);
    joined.started = true;
    count_text(before, joined.text.capacity());
  }

  [[nodiscard]] Value result(std::size_t group) const override {
    const JoinedText& joined = state_of(group);
    return joined.spoilt ? Value() : Value::string(joined.text);
  }

 private:
  std::string separator_;
  const Environment& environment_;
  io::Arena digits_;
};

}  // namespace

std::unique_ptr<Accumulator> make_accumulator(const Aggregate& aggregate, const Environment& environment) {
  switch (aggregate.kind) {
    case AggregateKind::count:
      return std::make_unique<CountAccumulator>();
    case AggregateKind::sum:
    case AggregateKind::average:
      return std::make_unique<SumAccumulator>(aggregate.kind == AggregateKind::average);
    case AggregateKind::group_concat:
      return std::make_unique<ConcatAccumulator>(aggregate.separator, environment);
    default:
      return std::make_unique<ChoiceAccumulator>(aggregate.kind);
  }
}

}  // namespace bibgraph::sparql
