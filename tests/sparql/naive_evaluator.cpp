#include "tests/sparql/naive_evaluator.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <utility>

#include "endpoint/sparql/values/accumulator.hpp"
#include "endpoint/sparql/values/compare.hpp"
#include "endpoint/sparql/values/evaluator.hpp"

namespace bibgraph::sparql::naive {
namespace {

/// An index into Evaluator::terms_.
using Id = std::size_t;
constexpr Id unbound = 0;
using Row = std::vector<Id>;
using Rows = std::vector<Row>;
using Triple = std::array<Id, 3>;
using Graph = std::set<Triple>;

struct TooManyRows {};

/// Where a pattern is matched: the active graph, and the bindings that an EXISTS has substituted.
struct Place {
  const Graph& graph;
  const Row& outer;
};

std::optional<Row> merged(const Row& left, const Row& right) {
  for (std::size_t index = 0; index < left.size(); ++index) {
    if (left[index] != unbound && right[index] != unbound && left[index] != right[index]) {
      return std::nullopt;
    }
  }
  Row row = left;
  for (std::size_t index = 0; index < row.size(); ++index) {
    row[index] = std::max(left[index], right[index]);
  }
  return row;
}

bool share_a_variable(const Row& left, const Row& right) {
  for (std::size_t index = 0; index < left.size(); ++index) {
    if (left[index] != unbound && right[index] != unbound) {
      return true;
    }
  }
  return false;
}

class Evaluator {
 public:
  Evaluator(const Query& query, const std::vector<Statement>& statements, std::size_t max_rows)
      : query_(query), max_rows_(max_rows), empty_(query.variables.size(), unbound), terms_(1) {
    for (const Statement& statement : statements) {
      const Triple triple = {id_of(statement.terms[0].view()), id_of(statement.terms[1].view()),
                             id_of(statement.terms[2].view())};
      const auto lists = [&](const std::vector<std::string>& graphs) {
        return std::count(graphs.begin(), graphs.end(), statement.graph) > 0;
      };
      if (query.dataset ? lists(query.dataset->default_graphs) : statement.graph.empty()) {
        default_graph_.insert(triple);
      }
      if (query.dataset ? lists(query.dataset->named_graphs) : !statement.graph.empty()) {
        named_graphs_[id_of(vocab::Term::iri(statement.graph))].insert(triple);
      }
    }
  }

  Table table() {
    Table table;
    for (const Row& row : select(query_.select, default_graph_)) {
      auto& cells = table.emplace_back();
      for (const Variable variable : query_.select.projection) {
        cells.push_back(row[variable] == unbound ? std::nullopt : std::optional(terms_[row[variable]]));
      }
    }
    return table;
  }

 private:
  class RowSolution : public Solution {
   public:
    RowSolution(Evaluator& evaluator, const Row& row, const Graph& graph)
        : evaluator_(evaluator), row_(row), graph_(graph) {}

    Value value(Variable variable) override { return evaluator_.value_of(row_[variable]); }
    bool is_bound(Variable variable) override { return row_[variable] != unbound; }
    bool exists(const Pattern& pattern) override {
      return !evaluator_.match(pattern, {graph_, row_}).empty();
    }
    std::uint64_t number() override { return 0; }

   private:
    Evaluator& evaluator_;
    const Row& row_;
    const Graph& graph_;
  };

  Id id_of(const std::optional<vocab::Term>& term) {
    if (!term) {
      return unbound;
    }
    std::string key;
    vocab::append_ntriples(key, *term);
    const auto [entry, is_new] = ids_.try_emplace(key, terms_.size());
    if (is_new) {
      terms_.emplace_back(*term);
    }
    return entry->second;
  }

  [[nodiscard]] Value value_of(Id id) const { return id == unbound ? Value() : Value::of(terms_[id].view()); }

  Id compute(const Expression& expression, const Row& row, const Graph& graph) {
    RowSolution solution(*this, row, graph);
    return id_of(
        compiled_.try_emplace(&expression, expression, environment_).first->second.evaluate_term(solution));
  }

  bool passes(const std::vector<Expression>& filters, const Row& row, const Graph& graph) {
    return std::all_of(filters.begin(), filters.end(), [&](const Expression& filter) {
      return value_of(compute(filter, row, graph)).truth() == true;
    });
  }

  void add(Rows& rows, Row row) {
    if (rows.size() == max_rows_ || ++rows_made_ > 20 * max_rows_) {
      throw TooManyRows();
    }
    rows.push_back(std::move(row));
  }

  Rows join(const Rows& left, const Rows& right) {
    Rows rows;
    for (const Row& first : left) {
      for (const Row& second : right) {
        if (std::optional<Row> row = merged(first, second)) {
          add(rows, std::move(*row));
        }
      }
    }
    return rows;
  }

  Id id_in(const Slot& slot, const Row& row) {
    return slot.is_variable() ? row[slot.variable] : id_of(slot.term.view());
  }

  /// Binds the slot's variable to `id`; false if the slot stands for another term.
  bool bind(const Slot& slot, Id id, Row& row) {
    if (slot.is_variable() && row[slot.variable] == unbound) {
      row[slot.variable] = id;
    }
    return id_in(slot, row) == id;
  }

  Rows match_triple(const TriplePattern& pattern, const Place& place) {
    Rows rows;
    const Id predicate = id_in(pattern.predicate, place.outer);
    for (const Triple& triple : place.graph) {
      if (predicate != unbound && predicate != triple[1]) {
        continue;
      }
      Row row = place.outer;
      if (bind(pattern.subject, triple[0], row) && bind(pattern.predicate, triple[1], row) &&
          bind(pattern.object, triple[2], row)) {
        add(rows, row);
      }
    }
    return rows;
  }

  std::vector<Id> step(const Path& path, Id from, bool forward, const Graph& graph) {
    std::vector<Id> ends;
    for (const Triple& triple : graph) {
      const auto is_predicate = [&](const Path& link) { return link.iri == terms_[triple[1]].value; };
      if (triple[forward ? 0 : 2] == from &&
          (path.kind == PathKind::link ? is_predicate(path)
                                       : std::none_of(path.parts.begin(), path.parts.end(), is_predicate))) {
        ends.push_back(triple[forward ? 2 : 0]);
      }
    }
    return ends;
  }

  std::vector<Id> repeat(const Path& path, Id from, bool forward, const Graph& graph) {
    std::set<Id> reached;
    for (std::vector<Id> starts = {from}; !starts.empty();) {
      for (const Id end : walk(path.parts[0], std::exchange(starts, {}), forward, graph)) {
        if (reached.insert(end).second && path.kind != PathKind::zero_or_one) {
          starts.push_back(end);
        }
      }
    }
    if (path.kind != PathKind::one_or_more) {
      reached.insert(from);
    }
    return {reached.begin(), reached.end()};
  }

  /// The ends of the path from each of `starts`, once for each way to get there.
  std::vector<Id> walk(const Path& path, std::vector<Id> starts, bool forward, const Graph& graph) {
    if (path.kind == PathKind::inverse) {
      return walk(path.parts[0], starts, !forward, graph);
    }
    if (path.kind == PathKind::sequence) {
      for (std::size_t index = 0; index < path.parts.size(); ++index) {
        starts = walk(path.parts[forward ? index : path.parts.size() - 1 - index], starts, forward, graph);
      }
      return starts;
    }
    std::vector<Id> ends;
    const auto append = [&ends](const std::vector<Id>& more) {
      ends.insert(ends.end(), more.begin(), more.end());
    };
    if (path.kind == PathKind::alternative) {
      for (const Path& part : path.parts) {
        append(walk(part, starts, forward, graph));
      }
      return ends;
    }
    for (const Id start : starts) {
      append(path.kind <= PathKind::negated ? step(path, start, forward, graph)
                                            : repeat(path, start, forward, graph));
    }
    return ends;
  }

  Rows match_path(const PathPattern& pattern, const Place& place) {
    const bool forward = id_in(pattern.subject, place.outer) != unbound;
    const Slot& from = forward ? pattern.subject : pattern.object;
    std::set<Id> starts = {id_in(from, place.outer)};
    if (starts.erase(unbound) > 0) {
      for (const Triple& triple : place.graph) {
        starts.insert({triple[0], triple[2]});
      }
    }
    Rows rows;
    for (const Id start : starts) {
      for (const Id end : walk(pattern.path, {start}, forward, place.graph)) {
        Row row = place.outer;
        if (bind(from, start, row) && bind(forward ? pattern.object : pattern.subject, end, row)) {
          add(rows, row);
        }
      }
    }
    return rows;
  }

  Rows match_values(const InlineData& data) {
    Rows rows;
    for (const auto& cells : data.rows) {
      Row& row = rows.emplace_back(empty_);
      for (std::size_t index = 0; index < cells.size(); ++index) {
        const std::optional<vocab::OwnedTerm>& cell = cells[index];
        row[data.variables[index]] = cell ? id_of(cell->view()) : unbound;
      }
    }
    return rows;
  }

  Rows left_join(const Rows& left, const Pattern& optional, const Place& place) {
    const Rows right = match(optional.parts[0], place);
    Rows rows;
    for (const Row& row : left) {
      const std::size_t before = rows.size();
      for (const Row& joined : join({row}, right)) {
        if (passes(optional.filters, joined, place.graph)) {
          add(rows, joined);
        }
      }
      if (rows.size() == before) {
        add(rows, row);
      }
    }
    return rows;
  }

  void assign(const Assignment& assignment, Rows& rows, const Graph& graph) {
    for (Row& row : rows) {
      row[assignment.variable] = compute(assignment.expression, row, graph);
    }
  }

  Rows match_group(const Pattern& group, const Place& place) {
    Rows rows = {place.outer};
    for (const Pattern& part : group.parts) {
      if (part.kind == PatternKind::optional) {
        rows = left_join(rows, part, place);
      } else if (part.kind == PatternKind::bind) {
        assign(part.assignment, rows, place.graph);
      } else if (part.kind == PatternKind::minus) {
        for (const Row& removed : match(part.parts[0], place)) {
          std::erase_if(
              rows, [&](const Row& row) { return share_a_variable(row, removed) && merged(row, removed); });
        }
      } else {
        rows = join(rows, match(part, place));
      }
    }
    std::erase_if(rows, [&](const Row& row) { return !passes(group.filters, row, place.graph); });
    return rows;
  }

  Rows match_graph(const Pattern& pattern, const Place& place) {
    Rows rows;
    for (const auto& [name, graph] : named_graphs_) {
      for (Row row : match(pattern.parts[0], {graph, place.outer})) {
        if (bind(pattern.graph, name, row)) {
          add(rows, row);
        }
      }
    }
    return rows;
  }

  Rows match(const Pattern& pattern, const Place& place) {
    Rows rows;
    switch (pattern.kind) {
      case PatternKind::basic:
        rows = {place.outer};
        for (const TriplePattern& triple : pattern.triples) {
          rows = join(rows, match_triple(triple, place));
        }
        for (const PathPattern& path : pattern.paths) {
          rows = join(rows, match_path(path, place));
        }
        return rows;
      case PatternKind::alternatives:
        for (const Pattern& part : pattern.parts) {
          const Rows more = match(part, place);
          rows.insert(rows.end(), more.begin(), more.end());
        }
        return rows;
      case PatternKind::graph:
        return match_graph(pattern, place);
      case PatternKind::values:
        return match_values(pattern.data);
      case PatternKind::subquery:
        return select(*pattern.select, place.graph);
      default:
        return match_group(pattern, place);
    }
  }

  Id aggregate_over(const Aggregate& aggregate, const Rows& members, const Graph& graph) {
    const auto accumulator = make_accumulator(aggregate, environment_);
    std::set<Row> seen;
    for (Row row : members) {
      for (Variable variable = 0; variable < row.size() && !aggregate.argument; ++variable) {
        row[variable] = query_.variables[variable].hidden ? unbound : row[variable];
      }
      const Id id =
          aggregate.argument ? compute(*aggregate.argument, row, graph) : id_of(vocab::Term::text("any"));
      if (!aggregate.distinct || seen.insert(aggregate.argument ? Row{id} : row).second) {
        accumulator->add(0, value_of(id));
      }
    }
    io::Arena arena;
    const Value result = accumulator->result(0);
    return result.is_error() ? unbound : id_of(result.term(arena));
  }

  Rows group(const Select& query, const Rows& solutions, const Graph& graph) {
    std::map<Row, Rows> groups;
    if (query.group_by.empty()) {
      groups[empty_] = {};
    }
    for (const Row& row : solutions) {
      Row key = empty_;
      for (const Assignment& assignment : query.group_by) {
        key[assignment.variable] = compute(assignment.expression, row, graph);
      }
      groups[key].push_back(row);
    }
    Rows rows;
    for (const auto& [key, members] : groups) {
      Row& row = rows.emplace_back(key);
      for (const Aggregate& aggregate : query.aggregates) {
        row[aggregate.variable] = aggregate_over(aggregate, members, graph);
      }
    }
    return rows;
  }

  void sort(const std::vector<OrderKey>& keys, Rows& rows, const Graph& graph) {
    for (auto key = keys.rbegin(); key != keys.rend(); ++key) {
      std::vector<std::pair<Value, Row>> keyed;
      for (const Row& row : rows) {
        keyed.emplace_back(value_of(compute(key->expression, row, graph)), row);
      }
      std::stable_sort(keyed.begin(), keyed.end(), [&](const auto& left, const auto& right) {
        const std::weak_ordering order = order_values(left.first, right.first);
        return key->descending ? std::is_gt(order) : std::is_lt(order);
      });
      std::transform(keyed.begin(), keyed.end(), rows.begin(), [](const auto& pair) { return pair.second; });
    }
  }

  Rows select(const Select& query, const Graph& graph) {
    Rows rows = match(query.where, {graph, empty_});
    if (query.grouped) {
      rows = group(query, rows, graph);
    }
    std::erase_if(rows, [&](const Row& row) { return !passes(query.having, row, graph); });
    if (query.values) {
      rows = join(rows, match_values(*query.values));
    }
    for (const Assignment& assignment : query.assignments) {
      assign(assignment, rows, graph);
    }
    sort(query.order_by, rows, graph);
    Rows result;
    std::set<Row> seen;
    std::uint64_t skipped = 0;
    for (const Row& row : rows) {
      Row projected = empty_;
      for (const Variable variable : query.projection) {
        projected[variable] = row[variable];
      }
      if ((!query.distinct || seen.insert(projected).second) && skipped++ >= query.offset &&
          result.size() != query.limit) {
        result.push_back(projected);
      }
    }
    return result;
  }

  const Query& query_;
  std::size_t max_rows_;
  std::size_t rows_made_ = 0;
  Row empty_;
  std::deque<vocab::OwnedTerm> terms_;
  std::map<std::string, Id> ids_;
  Graph default_graph_;
  std::map<Id, Graph> named_graphs_;
  Environment environment_;
  std::map<const Expression*, CompiledExpression> compiled_;
};

}  // namespace

std::optional<Table> evaluate(const Query& query, const std::vector<Statement>& statements,
                              std::size_t max_rows) {
  try {
    return Evaluator(query, statements, max_rows).table();
  } catch (const TooManyRows&) {
    return std::nullopt;
  }
}

}  // namespace bibgraph::sparql::naive
