#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include "endpoint/sparql/syntax/grammar.hpp"
#include "endpoint/sparql/syntax/variable_walk.hpp"
#include "vocab/text.hpp"

namespace bibgraph::sparql {
namespace {

/// Far above any result, and small enough for OFFSET plus LIMIT not to overflow.
constexpr std::uint64_t largest_row_count = std::numeric_limits<std::int64_t>::max() / 2;

/// Calls `visit` with each variable of `expression` outside its EXISTS patterns.
template <typename Visit>
void visit_operands(Expression& expression, const Visit& visit) {
  if (expression.variable != no_variable) {
    visit(expression.variable);
  }
  for (Expression& argument : expression.arguments) {
    visit_operands(argument, visit);
  }
}

/// Reads the clauses of one query or subquery, and checks the scope of its variables.
class SelectGrammar {
 public:
  SelectGrammar(ParseState& state, Select& select) : state_(state), select_(select) {}

  void read_projection() {
    state_.expect("SELECT");
    select_.distinct = state_.accept("DISTINCT");
    select_.reduced = !select_.distinct && state_.accept("REDUCED");
    if (accept_star()) {
      return;
    }
    if (!state_.at(TokenKind::variable) && !state_.at("(")) {
      state_.expected("a variable, '(expression AS ?name)' or '*'");
    }
    while (state_.at(TokenKind::variable) || state_.at("(")) {
      read_column();
    }
  }

  bool accept_star() {
    if (state_.at("*")) {
      star_ = state_.take().begin;
    }
    return star_.has_value();
  }

  void read_where() {
    if (!state_.accept("WHERE") && !state_.at("{")) {
      state_.expected("WHERE or '{'");
    }
    select_.where = read_group(state_);
  }

  void read_modifiers() {
    if (state_.accept("GROUP")) {
      state_.expect("BY");
      do {
        read_group_key();
      } while (at_key());
    }
    if (state_.accept("HAVING")) {
      do {
        state_.count_pattern();
        select_.having.push_back(read_constraint(state_, &select_));
      } while (at_constraint(state_));
    }
    if (state_.accept("ORDER")) {
      state_.expect("BY");
      do {
        read_order_key();
      } while (at_key() || state_.at("ASC") || state_.at("DESC"));
    }
    read_slice();
    if (state_.accept("VALUES")) {
      select_.values = read_inline_data(state_);
    }
    resolve();
  }

 private:
  struct Column {
    Variable variable;
    std::size_t offset;
    std::optional<std::size_t> assignment;
  };

  void read_column() {
    Column column{no_variable, state_.token().begin, std::nullopt};
    if (state_.at("(")) {
      state_.count_pattern();
      column.assignment = select_.assignments.size();
      select_.assignments.push_back(read_assignment(state_, &select_, true));
      column.variable = select_.assignments.back().variable;
    } else {
      column.variable = state_.read_variable();
    }
    if (projected_.insert(column.variable).second) {
      select_.projection.push_back(column.variable);
      columns_.push_back(column);
    } else if (column.assignment) {
      fail_in_use(column);
    }
  }

  [[nodiscard]] bool at_key() const { return state_.at(TokenKind::variable) || at_constraint(state_); }

  Expression read_key(Select* aggregating) {
    if (!at_key()) {
      state_.expected("a variable, '(' or a function");
    }
    return state_.at(TokenKind::variable) ? variable_expression(state_.read_variable())
                                          : read_constraint(state_, aggregating);
  }

  void read_group_key() {
    state_.count_pattern();
    const std::size_t offset = state_.token().begin;
    Assignment key =
        state_.at("(") ? read_assignment(state_, nullptr, false) : Assignment{no_variable, read_key(nullptr)};
    const bool named = key.variable != no_variable;
    if (!named) {
      const bool is_variable = key.expression.kind == ExpressionKind::variable;
      key.variable = is_variable ? key.expression.variable : state_.hidden_variable("key");
    }
    if (keys_.insert(key.variable).second) {
      select_.group_by.push_back(std::move(key));
    } else if (named) {
      fail_in_use({key.variable, offset, std::nullopt});
    }
  }

  void read_order_key() {
    state_.count_pattern();
    const bool descending = state_.accept("DESC");
    if ((descending || state_.accept("ASC")) && !state_.at("(")) {
      state_.expected("'('");
    }
    select_.order_by.push_back({read_key(&select_), descending});
  }

  std::uint64_t read_row_count() {
    if (!state_.at(TokenKind::integer) || !vocab::all_digits(state_.token().value)) {
      state_.expected("a whole number");
    }
    const std::string digits = state_.take().value;
    std::uint64_t count = largest_row_count;
    std::from_chars(digits.data(), digits.data() + digits.size(), count);
    return std::min(count, largest_row_count);
  }

  void read_slice() {
    if (state_.accept("LIMIT")) {
      select_.limit = read_row_count();
    }
    if (state_.accept("OFFSET")) {
      select_.offset = read_row_count();
      if (!select_.limit && state_.accept("LIMIT")) {
        select_.limit = read_row_count();
      }
    }
  }

  void resolve() {
    select_.grouped = !select_.group_by.empty() || !select_.aggregates.empty();
    const std::vector<Variable> matched = variables_in_scope(select_.where);
    std::set<Variable> visible = select_.grouped ? keys_ : std::set<Variable>(matched.begin(), matched.end());
    if (select_.values) {
      visible.insert(select_.values->variables.begin(), select_.values->variables.end());
    }
    if (star_) {
      project_all(visible);
    }
    for (const Column& column : columns_) {
      check_column(column, visible);
    }
    for (Expression& condition : select_.having) {
      sample_ungrouped(condition, keys_, matched);
      warn_of_late_names(condition);
    }
    for (OrderKey& key : select_.order_by) {
      sample_ungrouped(key.expression, visible, matched);
    }
  }

  void project_all(const std::set<Variable>& visible) {
    if (select_.grouped) {
      state_.fail(star_.value_or(0), "expected variables instead of '*', as the query has groups");
    }
    for (const Variable variable : visible) {
      if (!state_.info(variable).hidden) {
        select_.projection.push_back(variable);
      }
    }
  }

  void check_column(const Column& column, std::set<Variable>& visible) {
    const auto check_grouped = [&](Variable variable) {
      if (select_.grouped && !state_.info(variable).hidden && !visible.contains(variable)) {
        state_.fail(column.offset, fmt::format("expected ?{} in GROUP BY or inside an aggregate",
                                               state_.info(variable).name));
      }
    };
    if (!column.assignment) {
      check_grouped(column.variable);
      return;
    }
    visit_operands(select_.assignments[*column.assignment].expression, check_grouped);
    if (!visible.insert(column.variable).second) {
      fail_in_use(column);
    }
  }

  /// In HAVING and ORDER BY, a variable that the groups do not keep stands for its SAMPLE.
  void sample_ungrouped(Expression& expression, const std::set<Variable>& kept,
                        const std::vector<Variable>& matched) {
    if (!select_.grouped) {
      return;
    }
    visit_operands(expression, [&](Variable& variable) {
      if (kept.contains(variable) || std::find(matched.begin(), matched.end(), variable) == matched.end()) {
        return;
      }
      const auto [sample, is_new] = samples_.try_emplace(variable, no_variable);
      if (is_new) {
        sample->second = state_.hidden_variable("aggregate");
        select_.aggregates.push_back(
            {AggregateKind::sample, sample->second, false, variable_expression(variable)});
      }
      variable = sample->second;
    });
  }

  void warn_of_late_names(Expression& condition) {
    visit_operands(condition, [&](Variable variable) {
      if (select_.grouped && projected_.contains(variable) && !keys_.contains(variable)) {
        state_.warn(fmt::format("?{} has no value yet in HAVING: repeat its expression there",
                                state_.info(variable).name));
      }
    });
  }

  [[noreturn]] void fail_in_use(const Column& column) const {
    state_.fail(column.offset, fmt::format("expected a new variable after AS, but ?{} is already in use",
                                           state_.info(column.variable).name));
  }

  ParseState& state_;
  Select& select_;
  std::optional<std::size_t> star_;
  std::vector<Column> columns_;
  std::set<Variable> projected_;
  std::set<Variable> keys_;
  std::map<Variable, Variable> samples_;
};

void read_dataset(ParseState& state, Query& query) {
  while (state.accept("FROM")) {
    state.count_pattern();
    Dataset& dataset = query.dataset ? *query.dataset : query.dataset.emplace();
    std::vector<std::string>& graphs = state.accept("NAMED") ? dataset.named_graphs : dataset.default_graphs;
    graphs.push_back(state.read_iri());
  }
}

void project_slot(const Slot& slot, Select& select) {
  std::vector<Variable>& projection = select.projection;
  if (slot.is_variable() &&
      std::find(projection.begin(), projection.end(), slot.variable) == projection.end()) {
    projection.push_back(slot.variable);
  }
}

/// The pattern of CONSTRUCT WHERE: its template, with variables for the blank nodes.
Pattern pattern_of_template(ParseState& state, const std::vector<TriplePattern>& triples) {
  Pattern group;
  if (triples.empty()) {
    return group;
  }
  Pattern& basic = group.parts.emplace_back();
  basic.kind = PatternKind::basic;
  basic.triples = triples;
  std::map<std::string, Variable> nodes;
  for (TriplePattern& triple : basic.triples) {
    for (Slot* slot : {&triple.subject, &triple.object}) {
      if (slot->term.kind == vocab::TermKind::blank) {
        Variable& node = nodes.try_emplace(slot->term.value, no_variable).first->second;
        node = node == no_variable ? state.hidden_variable("node") : node;
        *slot = {node, {}};
      }
    }
  }
  return group;
}

void read_construct(ParseState& state, Query& query, SelectGrammar& clauses) {
  if (state.at("{")) {
    query.construct = read_template(state);
    read_dataset(state, query);
    clauses.read_where();
  } else {
    read_dataset(state, query);
    if (!state.accept("WHERE")) {
      state.expected("'{' or WHERE");
    }
    query.construct = read_template(state);
    query.select.where = pattern_of_template(state, query.construct);
  }
  clauses.read_modifiers();
  for (const TriplePattern& triple : query.construct) {
    project_slot(triple.subject, query.select);
    project_slot(triple.predicate, query.select);
    project_slot(triple.object, query.select);
  }
}

void read_describe(ParseState& state, Query& query, SelectGrammar& clauses) {
  const bool all = clauses.accept_star();
  for (bool more = !all; more; more = state.at(TokenKind::variable) || state.at_iri()) {
    state.spend(sizeof(Slot));
    project_slot(query.describe.emplace_back(state.read_variable_or_iri()), query.select);
  }
  read_dataset(state, query);
  if (state.at("WHERE") || state.at("{")) {
    clauses.read_where();
  }
  clauses.read_modifiers();
  if (all) {
    for (const Variable variable : query.select.projection) {
      query.describe.push_back({variable, {}});
    }
  }
}

void refuse_update(const ParseState& state) {
  for (const std::string_view keyword :
       {"INSERT", "DELETE", "WITH", "LOAD", "CLEAR", "CREATE", "DROP", "COPY", "MOVE", "ADD"}) {
    if (state.at(keyword)) {
      state.fail(state.token().begin, "SPARQL Update is not supported: the store is read-only");
    }
  }
}

}  // namespace

Select read_subquery(ParseState& state) {
  ParseState::Scope outer = std::exchange(state.scope(), {});
  Select select;
  SelectGrammar clauses(state, select);
  clauses.read_projection();
  clauses.read_where();
  clauses.read_modifiers();

  std::map<Variable, Variable> outer_numbers;
  for (const Variable variable : select.projection) {
    outer_numbers[variable] = outer.try_emplace(state.info(variable).name, variable).first->second;
  }
  VariableWalk([&outer_numbers](Variable& variable) {
    if (const auto found = outer_numbers.find(variable); found != outer_numbers.end()) {
      variable = found->second;
    }
  }).in_select(select);
  state.scope() = std::move(outer);
  return select;
}

void read_query(ParseState& state, Query& query) {
  state.read_prologue();
  refuse_update(state);
  SelectGrammar clauses(state, query.select);
  if (state.accept("CONSTRUCT")) {
    query.form = QueryForm::construct;
    read_construct(state, query, clauses);
  } else if (state.accept("DESCRIBE")) {
    query.form = QueryForm::describe;
    read_describe(state, query, clauses);
  } else {
    if (state.accept("ASK")) {
      query.form = QueryForm::ask;
    } else if (state.at("SELECT")) {
      clauses.read_projection();
    } else {
      state.expected("SELECT, ASK, CONSTRUCT or DESCRIBE");
    }
    read_dataset(state, query);
    clauses.read_where();
    clauses.read_modifiers();
  }
  if (!state.at(TokenKind::end)) {
    state.expected(
        "the end of the query, or (in this order) GROUP BY, HAVING, ORDER BY, LIMIT, OFFSET or VALUES");
  }
}

}  // namespace bibgraph::sparql
