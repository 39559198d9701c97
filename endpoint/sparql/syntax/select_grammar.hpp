#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "endpoint/sparql/syntax/grammar.hpp"

namespace bibgraph::sparql {

/// Reads the clauses of one query or subquery, and checks the scope of its variables.
class SelectGrammar {
 public:
  SelectGrammar(ParseState& state, Select& select) : state_(state), select_(select) {}

  void read_projection();
  bool accept_star();
  void read_where();
  void read_modifiers();

 private:
  struct Column {
    Variable variable;
    std::size_t offset;
    std::optional<std::size_t> assignment;
  };

  void read_column();
  [[nodiscard]] bool at_key() const { return state_.at(TokenKind::variable) || at_constraint(state_); }
  Expression read_key(Select* aggregating);
  void read_group_key();
  void read_order_key();
  std::uint64_t read_row_count();
  void read_slice();
  void resolve();
  void project_all(const std::set<Variable>& visible);
  void check_column(const Column& column, std::set<Variable>& visible);
  /// In HAVING and ORDER BY, a variable that the groups do not keep stands for its SAMPLE.
  void sample_ungrouped(Expression& expression, const std::set<Variable>& kept,
                        const std::vector<Variable>& matched);
  void warn_of_late_names(Expression& condition);
  [[noreturn]] void fail_in_use(const Column& column) const;

  ParseState& state_;
  Select& select_;
  std::optional<std::size_t> star_;
  std::vector<Column> columns_;
  std::set<Variable> projected_;
  std::set<Variable> keys_;
  std::map<Variable, Variable> samples_;
};

}  // namespace bibgraph::sparql
