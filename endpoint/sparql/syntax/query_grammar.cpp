#include <algorithm>
#include <map>
#include <utility>

#include "endpoint/sparql/syntax/select_grammar.hpp"
#include "endpoint/sparql/syntax/variable_walk.hpp"

namespace bibgraph::sparql {
namespace {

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
