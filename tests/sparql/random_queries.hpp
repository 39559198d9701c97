#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <string>
#include <vector>

#include "tests/sparql/naive_evaluator.hpp"

namespace bibgraph::sparql::naive {

/// Makes data, and SELECT queries on it that have just one right answer. Hence the data has one blank node
/// and no two equal numbers, a LIMIT comes with a total order, and EXISTS holds no MINUS, BIND, VALUES or
/// subquery, whose meaning the standard leaves open there.
class RandomQueries {
 public:
  explicit RandomQueries(std::uint32_t seed) : random_(seed) {}

  std::vector<Statement> data();
  /// The order of its rows matters if it has ORDER BY.
  std::string query();

 private:
  unsigned below(std::size_t count) { return random_() % count; }
  bool chance(unsigned percent) { return below(100) < percent; }
  std::string one_of(std::initializer_list<const char*> choices) {
    return choices.begin()[below(choices.size())];
  }
  /// Replaces each capital after a `%` with a random part; see the definition.
  std::string fill(std::string_view form, int depth);
  std::string part(char kind, int depth);

  std::string constant();
  std::string expression(int depth);
  std::string condition(int depth);
  std::string path(int depth);
  std::string triple();
  std::string element(int depth);
  std::string group(int depth);
  std::string select(int depth, std::string_view dataset);

  std::mt19937 random_;
  unsigned nodes_ = 1;
  unsigned new_variables_ = 0;
  bool has_graphs_ = false;
  bool in_exists_ = false;
};

}  // namespace bibgraph::sparql::naive
