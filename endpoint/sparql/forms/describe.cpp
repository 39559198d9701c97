#include <algorithm>
#include <string_view>
#include <utility>

#include "endpoint/sparql/columns/key_table.hpp"
#include "endpoint/sparql/forms/triple_source.hpp"

namespace bibgraph::sparql::engine {

namespace {

IdPattern statements_of_node(Context& context, ActiveGraph graph) {
  return {.variables = {context.new_variable(), context.new_variable(), context.new_variable()},
          .graph = std::move(graph)};
}

/// Gives the statements of one node after the other, a resource's blank nodes straight after it.
class DescribeSource final : public TripleSource {
 public:
  DescribeSource(Context& context, Operator& solutions, ActiveGraph graph)
      : context_(&context),
        solutions_(&solutions),
        pattern_(statements_of_node(context, std::move(graph))),
        reader_(context, pattern_, {pattern_.variables[0]}),
        terms_(context.terms),
        seen_(context.budget),
        waiting_(context.budget),
        node_(context.budget),
        queue_(context.budget),
        statements_(context.budget) {
    for (const Slot& slot : context.query.describe) {
      if (!slot.is_variable()) {
        visit(context.terms.canonical_id(slot.term.view()));
      }
    }
    std::reverse(waiting_.begin(), waiting_.end());
  }

  std::optional<IdTriple> next() override {
    while (row_ == statements_.size()) {
      if (!read_statements()) {
        return std::nullopt;
      }
    }
    IdTriple triple;
    for (unsigned position = 0; position < position_count; ++position) {
      triple[position] = statements_.column(pattern_.variables[position])[row_];
    }
    ++row_;
    if (stands_for_blank(triple[2])) {
      visit(triple[2]);
    }
    return triple;
  }

 private:
  void visit(Id node) {
    const std::uint32_t known = seen_.size();
    if (node != no_id && seen_.insert(node, no_id) == known) {
      waiting_.push_back(node);
    }
  }

  bool stands_for_blank(Id node) {
    const vocab::TermKind kind = context_->terms.kind(node);
    return kind == vocab::TermKind::blank ||
           (kind == vocab::TermKind::iri &&
            terms_.term(node).value.find("/.well-known/genid/") != std::string_view::npos);
  }

  bool read_statements() {
    while (!queue_.take()) {
      while (waiting_.empty()) {
        if (!take_solutions()) {
          return false;
        }
      }
      node_.reset(1);
      *node_.add(pattern_.variables[0]) = waiting_[waiting_.size() - 1];
      waiting_.resize(waiting_.size() - 1);
      reader_.find(node_, queue_.refill(node_, {}));
      context_->budget.tick(1);
    }
    reader_.read(node_, queue_.rows(), queue_.ranges(), pattern_.all_variables(), statements_);
    row_ = 0;
    return true;
  }

  bool take_solutions() {
    const Batch* batch = solutions_->demand().variables.empty() ? nullptr : solutions_->next();
    if (batch == nullptr) {
      return false;
    }
    for (const Slot& slot : context_->query.describe) {
      const Id* ids = batch->column(slot.variable);
      context_->budget.repeat(batch->size(),
                              [&](std::size_t row) { visit(context_->terms.canonical_id(ids[row])); });
    }
    std::reverse(waiting_.begin(), waiting_.end());
    return true;
  }

  Context* context_;
  Operator* solutions_;
  IdPattern pattern_;
  TripleReader reader_;
  TermReader terms_;
  PairTable seen_;
  Buffer<Id> waiting_;
  Batch node_;
  MatchQueue queue_;
  Batch statements_;
  std::size_t row_ = 0;
};

}  // namespace

std::unique_ptr<TripleSource> make_describe(Context& context, Operator& solutions, ActiveGraph graph) {
  return std::make_unique<DescribeSource>(context, solutions, std::move(graph));
}

}  // namespace bibgraph::sparql::engine
