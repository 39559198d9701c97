#include "endpoint/sparql/plan/analysis.hpp"

#include <algorithm>

namespace bibgraph::sparql::engine {

namespace {

VariableSet complete_columns(const InlineData& data) {
  VariableSet complete;
  for (std::size_t column = 0; column < data.variables.size(); ++column) {
    if (std::all_of(data.rows.begin(), data.rows.end(),
                    [column](const auto& row) { return row[column].has_value(); })) {
      complete.add(data.variables[column]);
    }
  }
  return complete;
}

VariableSet certain_results(const Select& select) {
  VariableSet certain = certain_variables(select.where);
  if (select.grouped) {
    VariableSet keys;
    for (const Assignment& key : select.group_by) {
      if (key.expression.kind == ExpressionKind::variable && certain.contains(key.expression.variable)) {
        keys.add(key.variable);
      }
    }
    certain = keys;
  }
  return certain & VariableSet(select.projection);
}

class BindingCounter {
 public:
  VariableSet twice;

  void visit(const Select& select) {
    visit(select.where);
    for (const Assignment& key : select.group_by) {
      if (key.expression.variable != key.variable) {
        visit(key);
      }
    }
    for (const Aggregate& aggregate : select.aggregates) {
      count(aggregate.variable);
      if (aggregate.argument) {
        visit(*aggregate.argument);
      }
    }
    visit_all(select.having);
    if (select.values) {
      visit(*select.values);
    }
    visit_all(select.assignments);
    for (const OrderKey& key : select.order_by) {
      visit(key.expression);
    }
  }

 private:
  void count(Variable variable) { (once_.contains(variable) ? twice : once_).add(variable); }

  template <typename Parts>
  void visit_all(const Parts& parts) {
    for (const auto& part : parts) {
      visit(part);
    }
  }

  void visit(const Pattern& pattern) {
    visit_all(pattern.parts);
    visit_all(pattern.filters);
    for (const TriplePattern& triple : pattern.triples) {
      count(triple.subject.variable);
      count(triple.predicate.variable);
      count(triple.object.variable);
    }
    for (const PathPattern& path : pattern.paths) {
      count(path.subject.variable);
      count(path.object.variable);
    }
    count(pattern.graph.variable);
    visit(pattern.data);
    visit(pattern.assignment);
    if (pattern.select) {
      visit(*pattern.select);
    }
  }

  void visit(const InlineData& data) {
    for (const Variable variable : data.variables) {
      count(variable);
    }
  }

  void visit(const Assignment& assignment) {
    count(assignment.variable);
    visit(assignment.expression);
  }

  void visit(const Expression& expression) {
    visit_all(expression.arguments);
    if (expression.pattern) {
      visit(*expression.pattern);
    }
  }

  VariableSet once_;
};

}  // namespace

bool is_joined(const Pattern& part) {
  return part.kind != PatternKind::optional && part.kind != PatternKind::minus &&
         part.kind != PatternKind::bind;
}

VariableSet certain_variables(const Pattern& pattern) {
  VariableSet certain;
  switch (pattern.kind) {
    case PatternKind::basic:
      return VariableSet(variables_in_scope(pattern));
    case PatternKind::values:
      return complete_columns(pattern.data);
    case PatternKind::subquery:
      return certain_results(*pattern.select);
    case PatternKind::group:
    case PatternKind::graph:
      certain.add(pattern.graph.variable);
      for (const Pattern& part : pattern.parts) {
        certain |= certain_variables(part);
      }
      return certain;
    case PatternKind::alternatives:
      certain = certain_variables(pattern.parts[0]);
      for (std::size_t index = 1; index < pattern.parts.size(); ++index) {
        certain &= certain_variables(pattern.parts[index]);
      }
      return certain;
    default:
      return certain;
  }
}

VariableSet sensitive_variables(const Pattern& group) {
  VariableSet certain;
  VariableSet sensitive;
  for (const Pattern& part : group.parts) {
    if (is_joined(part)) {
      certain |= certain_variables(part);
    } else {
      sensitive |= VariableSet(variables_mentioned(part)) - certain;
    }
  }
  for (const Expression& filter : group.filters) {
    sensitive |= VariableSet(variables_mentioned(filter)) - certain;
  }
  return sensitive;
}

VariableSet variables_bound_twice(const Query& query) {
  BindingCounter counter;
  counter.visit(query.select);
  return counter.twice;
}

}  // namespace bibgraph::sparql::engine
