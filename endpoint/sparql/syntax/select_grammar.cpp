#include "endpoint/sparql/syntax/select_grammar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <utility>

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

}  // namespace

void SelectGrammar::read_projection() {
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

bool SelectGrammar::accept_star() {
  if (state_.at("*")) {
    star_ = state_.take().begin;
  }
  return star_.has_value();
}

void SelectGrammar::read_where() {
  if (!state_.accept("WHERE") && !state_.at("{")) {
    state_.expected("WHERE or '{'");
  }
  select_.where = read_group(state_);
}

void SelectGrammar::read_modifiers() {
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

void SelectGrammar::read_column() {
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

Expression SelectGrammar::read_key(Select* aggregating) {
  if (!at_key()) {
    state_.expected("a variable, '(' or a function");
  }
  return state_.at(TokenKind::variable) ? variable_expression(state_.read_variable())
                                        : read_constraint(state_, aggregating);
}

void SelectGrammar::read_group_key() {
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

void SelectGrammar::read_order_key() {
  state_.count_pattern();
  const bool descending = state_.accept("DESC");
  if ((descending || state_.accept("ASC")) && !state_.at("(")) {
    state_.expected("'('");
  }
  select_.order_by.push_back({read_key(&select_), descending});
}

std::uint64_t SelectGrammar::read_row_count() {
  if (!state_.at(TokenKind::integer) || !vocab::all_digits(state_.token().value)) {
    state_.expected("a whole number");
  }
  const std::string digits = state_.take().value;
  std::uint64_t count = largest_row_count;
  std::from_chars(digits.data(), digits.data() + digits.size(), count);
  return std::min(count, largest_row_count);
}

void SelectGrammar::read_slice() {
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

void SelectGrammar::resolve() {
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

void SelectGrammar::project_all(const std::set<Variable>& visible) {
  if (select_.grouped) {
    state_.fail(star_.value_or(0), "expected variables instead of '*', as the query has groups");
  }
  for (const Variable variable : visible) {
    if (!state_.info(variable).hidden) {
      select_.projection.push_back(variable);
    }
  }
}

void SelectGrammar::check_column(const Column& column, std::set<Variable>& visible) {
  const auto check_grouped = [&](Variable variable) {
    if (select_.grouped && !state_.info(variable).hidden && !visible.contains(variable)) {
      state_.fail(column.offset,
                  fmt::format("expected ?{} in GROUP BY or inside an aggregate", state_.info(variable).name));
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

void SelectGrammar::sample_ungrouped(Expression& expression, const std::set<Variable>& kept,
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

void SelectGrammar::warn_of_late_names(Expression& condition) {
  visit_operands(condition, [&](Variable variable) {
    if (select_.grouped && projected_.contains(variable) && !keys_.contains(variable)) {
      state_.warn(fmt::format("?{} has no value yet in HAVING: repeat its expression there",
                              state_.info(variable).name));
    }
  });
}

void SelectGrammar::fail_in_use(const Column& column) const {
  state_.fail(column.offset, fmt::format("expected a new variable after AS, but ?{} is already in use",
                                         state_.info(column.variable).name));
}

}  // namespace bibgraph::sparql
