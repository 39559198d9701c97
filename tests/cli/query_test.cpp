#include <string>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace bibgraph::test {
namespace {

Outcome query_books(const std::string& query, std::vector<std::string> arguments = {}) {
  arguments.insert(arguments.begin(), {"query", "-", query, "--base", "http://b/"});
  return run(arguments, R"(@prefix bf: <http://id.loc.gov/ontologies/bibframe/> .
    <1> bf:title [ bf:mainTitle "Faust" ] ; bf:part 1, 2, 3, 4, 5, 6, 7, 8 .
    <2> bf:title [ bf:mainTitle "Emma" ] .)");
}

TEST_CASE("query answers each form in its usual format") {
  const std::string titles = "SELECT ?title { ?work bf:title/bf:mainTitle ?title } ORDER BY ?title";
  CHECK(query_books(titles).out == "title\n-----\nEmma\nFaust\n(2 rows)\n");
  CHECK(query_books(titles, {"--results", "csv"}).out == "title\r\nEmma\r\nFaust\r\n");
  CHECK(query_books("ASK { <2> bf:part ?part }").out == "false\n");
  CHECK_THAT(query_books("DESCRIBE <2>").out, holds("bf:mainTitle \"Emma\""));
  CHECK(query_books("CONSTRUCT { <2> <p> ?t } { <2> bf:title/bf:mainTitle ?t }", {"--results", "ntriples"})
            .out == "<http://b/2> <http://b/p> \"Emma\" .\n");
  CHECK_THAT(query_books(titles, {"--explain"}).out, holds("bf:mainTitle"));
}

TEST_CASE("query refuses wrong usage with status 2 and prints no result") {
  const io::TemporaryFolder folder;
  const std::string file = folder.write("broken.rq", "SELECT *\n{ ?s ?p }");
  const std::vector<std::pair<Outcome, std::string>> refusals = {
      {run({"query", "--check", "--file", file}), "broken.rq: line 2, column 9: expected an object"},
      {run({"query", file}), "give a QUERY"},
      {run({"query", "ASK {}"}), "needs a SOURCE"},
      {query_books("ASK {}", {"--results", "turtle"}), "give no triples"},
      {query_books("DESCRIBE <1>", {"--results", "csv"}), "give triples"},
      {query_books("ASK {{{}}}", {"--max-depth", "2"}), "nested more than 2 deep"},
  };
  for (const auto& [outcome, message] : refusals) {
    CHECK_THAT(outcome.err, holds(message));
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
  }
  CHECK(run({"query", "--check", "ASK { <a> ?p ?o }"}).status == 0);
}

TEST_CASE("a query that meets a limit fails, and its result does not look complete") {
  const std::string product =
      "{ ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?n ?o . ?p ?q ?r . ?s ?t ?u . ?v ?w ?x }";
  const Outcome slow = query_books("SELECT ?a " + product, {"--timeout", "0.3", "--results", "csv"});
  CHECK(slow.status == 1);
  CHECK_THAT(slow.err, holds("time"));
  CHECK((slow.out.empty() || slow.out.find("\n\"ERROR: this result is incomplete") != std::string::npos));

  const Outcome large = query_books("SELECT * " + product + " ORDER BY ?x", {"--query-memory", "1M"});
  CHECK(large.status == 1);
  CHECK_THAT(large.err, holds("memory"));
  CHECK(large.out.empty());
}

}  // namespace
}  // namespace bibgraph::test
