#include <chrono>
#include <string>

#include "tests/sparql/test_store.hpp"
#include "tests/support/catch.hpp"

namespace bibgraph::test {
namespace {

TEST_CASE("A query that would run for hours ends at its time limit") {
  const std::string query = GENERATE(
      "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }",
      "SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i } ORDER BY ?c ?f LIMIT 1",
      "SELECT (COUNT(*) AS ?n) { ?a (!:none|^!:none)* ?b . ?b :next* ?c }",
      "ASK { ?a :title ?t . ?b :title ?u . ?c :title ?v FILTER REGEX(CONCAT(?t, ?u, ?v), '(.*)*x') }",
      "ASK { ?a ?b ?c FILTER EXISTS { ?d ?e ?f . ?g ?h ?i FILTER(?c + ?f + ?i < 0) } }",
      "SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i } OFFSET 1000000000000000",
      "CONSTRUCT { ?a ?e ?i } { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }");
  INFO(query);
  CHECK_THROWS_AS(many_works().rows(query, {{.time = std::chrono::milliseconds(30)}}),
                  sparql::TimeLimitExceeded);
}

TEST_CASE("Whatever a query holds counts against its memory limit") {
  const std::string query = GENERATE(
      "SELECT * { ?a :title ?t . ?b :title ?u } ORDER BY ?t",
      "SELECT (COUNT(DISTINCT *) AS ?n) { ?a :title ?t . ?b :title ?u }",
      "SELECT ?t ?u { ?a :title ?t . ?b :title ?u } GROUP BY ?t ?u",
      "SELECT (GROUP_CONCAT(?t) AS ?all) { ?a :title ?t . ?b :title ?u }",
      "SELECT (MAX(CONCAT(?t, ?u)) AS ?last) { ?a :title ?t . ?b :title ?u }",
      "ASK { ?a :title ?t OPTIONAL { SELECT * { ?b :title ?u . ?c :title ?v } } FILTER(?t = ?u && ?u = ?v) }",
      "CONSTRUCT { ?a :with ?b } { ?a :title ?t . ?b :title ?u }");
  INFO(query);
  CHECK_THROWS_AS(many_works().rows(query, {{.memory_bytes = 2 << 20}}), sparql::MemoryLimitExceeded);
}

TEST_CASE("A result that streams needs little memory") {
  const std::string query =
      "SELECT (COUNT(?u) AS ?n) { ?a :year ?y . ?b :year ?y OPTIONAL { ?b :title ?u } }";
  CHECK(many_works().answer(query, {{.memory_bytes = 4 << 20}}) == "90000");
}

TEST_CASE("A cancelled query stops between its rows") {
  io::Cancellation cancellation;
  const sparql::Query query = TestStore::parse("SELECT * { ?a ?b ?c . ?d ?e ?f }");
  sparql::Execution execution(many_works().store(), query, {{.cancellation = &cancellation}});
  REQUIRE(execution.next_row());
  cancellation.request();
  const auto pull_some = [&] {
    for (int row = 0; row < 10000; ++row) {
      execution.next_row();
    }
  };
  CHECK_THROWS_AS(pull_some(), io::Cancelled);
}

}  // namespace
}  // namespace bibgraph::test
