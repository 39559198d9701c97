#include "endpoint/sparql/operators/context.hpp"

#include <algorithm>

#include "endpoint/sparql/syntax/printer.hpp"

namespace bibgraph::sparql::engine {

Context::Context(const store::Store& queried_store, const Query& parsed_query, const Limits& limits)
    : store(queried_store),
      query(parsed_query),
      budget(limits),
      terms(store.dictionary(), budget),
      variable_count(static_cast<Variable>(query.variables.size())) {
  environment.base = query.base;
  environment.checkpoint = [this] { budget.check(); };
  environment.charge = [this](std::size_t bytes) { budget.charge(bytes); };
  if (limits.memory_bytes) {
    environment.max_string_bytes = std::min(environment.max_string_bytes, *limits.memory_bytes);
  }
}

std::string Context::variable_text(Variable variable) const {
  if (variable < query.variables.size()) {
    return to_text(Slot{variable, {}}, query);
  }
  return "?." + std::to_string(variable - query.variables.size() + 1);
}

std::string Context::variables_text(std::span<const Variable> variables) const {
  std::string text;
  for (const Variable variable : variables) {
    text += text.empty() ? "" : " ";
    text += variable_text(variable);
  }
  return text;
}

std::string Context::term_text(Id id) const {
  return to_text(TermReader(terms).term(id));
}

std::string Context::expression_text(const Expression& expression) const {
  const std::vector<Variable> variables = variables_mentioned(expression);
  if (variables.empty() || variables.back() < query.variables.size()) {
    return to_text(expression, query);
  }
  Query names;
  names.variables = query.variables;
  while (names.variables.size() <= variables.back()) {
    names.variables.push_back({variable_text(static_cast<Variable>(names.variables.size())).substr(1)});
  }
  return to_text(expression, names);
}

}  // namespace bibgraph::sparql::engine
