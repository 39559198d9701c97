#pragma once

#include "endpoint/sparql/syntax/algebra.hpp"

namespace bibgraph::sparql {

/// Calls `visit` with a reference to each occurrence of a variable in a part of a query, const or not.
template <typename Visit>
class VariableWalk {
 public:
  explicit VariableWalk(Visit visit) : visit_(visit) {}

  void in_expression(auto& expression) {
    in_slot(expression);
    for (auto& argument : expression.arguments) {
      in_expression(argument);
    }
    if (expression.pattern) {
      in_pattern(*expression.pattern);
    }
  }

  void in_pattern(auto& pattern) {
    in_slot(pattern.graph);
    for (auto& triple : pattern.triples) {
      in_slot(triple.subject);
      in_slot(triple.predicate);
      in_slot(triple.object);
    }
    for (auto& path : pattern.paths) {
      in_slot(path.subject);
      in_slot(path.object);
    }
    for (auto& part : pattern.parts) {
      in_pattern(part);
    }
    for (auto& filter : pattern.filters) {
      in_expression(filter);
    }
    in_list(pattern.data.variables);
    in_assignment(pattern.assignment);
    if (pattern.select) {
      in_select(*pattern.select);
    }
  }

  void in_select(auto& select) {
    in_pattern(select.where);
    for (auto& key : select.group_by) {
      in_assignment(key);
    }
    for (auto& aggregate : select.aggregates) {
      in_slot(aggregate);
      if (aggregate.argument) {
        in_expression(*aggregate.argument);
      }
    }
    for (auto& condition : select.having) {
      in_expression(condition);
    }
    if (select.values) {
      in_list(select.values->variables);
    }
    for (auto& assignment : select.assignments) {
      in_assignment(assignment);
    }
    for (auto& key : select.order_by) {
      in_expression(key.expression);
    }
    in_list(select.projection);
  }

 private:
  void in_slot(auto& holder) {
    if (holder.variable != no_variable) {
      visit_(holder.variable);
    }
  }

  void in_assignment(auto& assignment) {
    in_slot(assignment);
    in_expression(assignment.expression);
  }

  void in_list(auto& variables) {
    for (auto& variable : variables) {
      visit_(variable);
    }
  }

  Visit visit_;
};

}  // namespace bibgraph::sparql
