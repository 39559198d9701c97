#include <algorithm>
#include <cstdint>
#include <sstream>
#include <string>

#include "tests/sparql/test_store.hpp"
#include "tests/support/catch.hpp"

namespace bibgraph::test {
namespace {

/// The most rows that any step of the query's plan gave.
std::uint64_t largest_step(const std::string& query) {
  std::istringstream plan(many_works().explain(query));
  std::string rest;
  std::getline(plan, rest);
  std::uint64_t largest = 0;
  std::uint64_t estimated = 0;
  std::uint64_t actual = 0;
  while (plan >> estimated >> actual && std::getline(plan, rest)) {
    largest = std::max(largest, actual);
  }
  return largest;
}

TEST_CASE("A plan shows each step with its estimated and actual rows") {
  CHECK(many_works().explain("SELECT ?w { ?w :subject ?s . ?s :label 'Subject 3' }") ==
        "   estimated       actual  step\n"
        "           1            1  scan ?s <urn:x:label> \"Subject 3\" (POS)\n"
        "         300          300  index join ?w <urn:x:subject> ?s (POS)\n");
}

TEST_CASE("A look-up reads only what it needs, wherever its constant is written") {
  const std::string query =
      GENERATE("SELECT * { ?w a :Work ; :subject/:label ?l ; :title 'Title 0014' }",
               "SELECT * { ?w a :Work OPTIONAL { ?w :year ?y } ?w :title 'Title 0014' }",
               "SELECT * { ?w a :Work ; :title ?t FILTER(?t = 'Title 0014') }",
               "SELECT * { ?w a :Work ; :title ?t FILTER STRSTARTS(?t, 'Title 001') }",
               "SELECT * { ?w ?p ?o FILTER(?w IN (:w1, :w2)) }",
               "SELECT * { ?w a :Work ; :title ?t } VALUES ?w { :w1 :w2 }",
               "SELECT * { ?w a :Work { ?w :title 'Title 0014' } UNION { ?w :next :w9 } }",
               "SELECT * { VALUES ?w { :w2 } OPTIONAL { { ?w :year ?v } UNION { ?w :subject/:label ?v } } }",
               "SELECT * { BIND(:w2 AS ?w) ?w :title ?t MINUS { ?w :year 1 } }",
               "SELECT * { ?w a :Work ; :next+ :w5 }",
               "SELECT * { ?w a :Work ; :title ?t . ?t bibgraph:matches '0014' }");
  INFO(query);
  const std::uint64_t rows = largest_step(query);
  CHECK(rows > 0);
  CHECK(rows <= 20);
}

TEST_CASE("A filter that equates two patterns' values makes a hash join") {
  CHECK(largest_step("SELECT * { ?w :title ?t . ?v :title ?u FILTER(STR(?t) = ?u) }") == work_count);
}

TEST_CASE("Counts and distinct values come from the index") {
  CHECK(largest_step("SELECT (COUNT(*) AS ?n) { ?s ?p ?o }") == 1);
  CHECK(largest_step("SELECT ?s (COUNT(?w) AS ?n) { ?w :subject ?s } GROUP BY ?s") == 20);
  CHECK(largest_step("SELECT DISTINCT ?p { ?s ?p ?o }") == 6);
}

TEST_CASE("LIMIT, ASK, a top-k sort and EXISTS stop early") {
  CHECK(largest_step("SELECT * { ?a ?b ?c . ?c ?d ?e } LIMIT 3") < 1500);
  CHECK(largest_step("ASK { ?w a :Work ; :title ?t }") < 1500);
  CHECK(largest_step("SELECT ?t { ?w a :Work ; :title ?t } ORDER BY DESC(?t) LIMIT 10") < 1500);
  CHECK(largest_step("ASK { ?w :subject ?s FILTER NOT EXISTS { ?v :subject ?s FILTER(?v != ?w) } }") <
        5 * work_count);
}

TEST_CASE("Queries at the parser's limits are planned") {
  std::string chain = "SELECT ?v1500 { VALUES ?v0 { :w0 } ";
  for (int step = 0; step < 1500; ++step) {
    chain += "?v" + std::to_string(step) + " :next ?v" + std::to_string(step + 1) + " . ";
  }
  CHECK(many_works().answer(chain + "}") == ":w1500");

  std::string nested = "?w :year 1900";
  for (int level = 0; level < 25; ++level) {
    nested.insert(0, "?w a :Work ; :subject ?s { ").append(" } UNION { ?w :next :nothing }");
  }
  CHECK(many_works().rows("SELECT ?w { " + nested + " }").size() == 30);
}

}  // namespace
}  // namespace bibgraph::test
