#include <initializer_list>
#include <string>
#include <utility>

#include "tests/sparql/test_store.hpp"
#include "tests/support/catch.hpp"

namespace bibgraph::test {
namespace {

void check_answers(const TestStore& store, std::initializer_list<std::pair<const char*, const char*>> cases) {
  for (const auto& [query, expected] : cases) {
    INFO(query);
    CHECK(store.answer(query) == expected);
  }
}

const TestStore& few_books() {
  static const TestStore books(R"(
    :a :title "Ground water" ; :by :x, :y ; :year 1990 ; :cites :b ; :note [ :part [ :text "deep" ] ] .
    :b :title "Wässer und Gründe"@de ; :by :x ; :year 2005 ; :cites :c .
    :c :title "Groundwork" ; :cites :a, :c ; :note <http://e.org/.well-known/genid/1> .
    <http://e.org/.well-known/genid/1> :text "named" .
    :x :name "X" .)");
  return books;
}

TEST_CASE("Patterns join, whichever of their variables are bound") {
  check_answers(
      few_books(),
      {
          {"SELECT ?w ?n { ?w :by/:name ?n }", ":a X, :b X"},
          {"SELECT ?w { ?w :cites ?w }", ":c"},
          {"SELECT ?p { :a ?p :b }", ":cites"},
          {"SELECT ?w { ?w :unknown ?x }", ""},
          {"SELECT ?w ?y { ?w :title ?t OPTIONAL { ?w :year ?y FILTER(?y > 2000) } }", ":a -, :b 2005, :c -"},
          {"SELECT ?w ?p { ?w :title ?t OPTIONAL { ?w :by ?p } ?p :name ?n }", ":a :x, :b :x, :c :x"},
          {"SELECT ?w { ?w :title ?t { ?w :by :y } UNION { ?w :cites :c } }", ":a, :b, :c"},
          {"SELECT ?w ?y { ?w :year ?y } VALUES (?w ?y) { (:a UNDEF) (UNDEF 2005) (:c 1) }",
           ":a 1990, :b 2005"},
          {"SELECT ?w { BIND(1000 + 990 AS ?y) ?w :year ?y }", ":a"},
          {"SELECT ?w { ?w :year ?y { SELECT (MAX(?z) + 0 AS ?y) { [] :year ?z } } }", ":b"},
          {"SELECT ?w { ?w :year ?y VALUES ?v { 1990.0 '2005' } FILTER(?v = ?y) }", ":a"},
          {"SELECT ?w { ?w :title ?t VALUES ?v { 'GROUNDWORK' 1 } FILTER(LCASE(?v) = LCASE(?t)) }", ":c"},
          {"ASK { :a :by :y }", "true"},
          {"ASK { :b :by :y }", "false"},
      });
}

TEST_CASE("A nested group does not see the variables around it, except in EXISTS") {
  check_answers(few_books(),
                {
                    {"SELECT ?w { ?w :year ?y { ?w :by :x FILTER(BOUND(?y)) } }", ""},
                    {"SELECT ?w { ?w :year ?y { :x :name ?n OPTIONAL { :b :year ?y } } }", ":b"},
                    {"SELECT ?w { ?w :year ?y FILTER EXISTS { [] :year ?z FILTER(?z > ?y) } }", ":a"},
                    {"SELECT ?w { ?w :year ?y FILTER EXISTS { ?w :by ?p { [] :year ?z FILTER(?z > ?y && "
                     "!BOUND(?p)) } } }",
                     ":a"},
                    {"SELECT ?w { ?w :title ?t FILTER NOT EXISTS { ?w :by ?p } }", ":c"},
                    {"SELECT ?w { ?w :year ?y FILTER NOT EXISTS { ?v :by ?p } }", ""},
                    {"SELECT ?w { ?w :year ?y MINUS { ?v :by ?p } }", ":a, :b"},
                    {"SELECT ?w { ?w :title ?t OPTIONAL { ?w :year ?y } MINUS { :a :year ?y } }", ":b, :c"},
                });
}

TEST_CASE("Paths follow cycles once") {
  check_answers(few_books(), {
                                 {"SELECT ?w { :b :cites+ ?w }", ":a, :b, :c"},
                                 {"SELECT ?w { ?w :cites? :b }", ":a, :b"},
                                 {"SELECT ?w { :nowhere :cites* ?w }", ":nowhere"},
                                 {"SELECT ?w { VALUES ?w { :nowhere :x } ?w :cites* ?v }", ":x"},
                                 {"SELECT ?w { ?w (:cites/:cites)+ ?w }", ":a, :b, :c"},
                                 {"SELECT ?t { :a (:note|:part)*/:text ?t }", "deep"},
                                 {"SELECT ?o { :b !(:title|:year|:by) ?o }", ":c"},
                                 {"SELECT (COUNT(*) AS ?n) { ?w (:by?/^:by)+ ?v }", "8"},
                             });
}

TEST_CASE("Solutions are grouped, ordered and sliced") {
  check_answers(
      few_books(),
      {
          {"SELECT ?p (COUNT(*) AS ?n) (SUM(?y) AS ?s) { ?w :by ?p ; :year ?y } GROUP BY ?p",
           ":x 2 3995, :y 1 1990"},
          {"SELECT (COUNT(*) AS ?n) (MIN(?x) AS ?m) { ?w :unknown ?x }", "0 -"},
          {"SELECT ?w { ?w :unknown ?x } GROUP BY ?w", ""},
          {"SELECT (COUNT(DISTINCT *) AS ?n) { ?w :by [] }", "2"},
          {"SELECT ?w { ?w :title ?t OPTIONAL { ?w :year ?y } } ORDER BY DESC(?y)", ":b, :a, :c"},
          {"SELECT DISTINCT ?p { ?w :by ?p ; :year ?y } ORDER BY DESC(?y) LIMIT 2", ":x, :y"},
          {"SELECT ?v { VALUES ?v { 'b' 10 :z 9.5 UNDEF 'a' } } ORDER BY ?v", "-, :z, 9.5, 10, a, b"},
          {"SELECT ?t { ?w :title ?t } ORDER BY ?t OFFSET 1 LIMIT 1", "Groundwork"},
          {"SELECT ?t { ?w :title ?t } ORDER BY ?t LIMIT 0", ""},
      });
}

TEST_CASE("Filters that narrow a scan keep their meaning") {
  check_answers(few_books(),
                {
                    {"SELECT ?t { ?w :title ?t FILTER STRSTARTS(?t, 'Groundw') }", "Groundwork"},
                    {"SELECT ?o { ?w ?p ?o FILTER STRSTARTS(STR(?o), '19') }", "1990"},
                    {"SELECT ?t { ?w :title ?t FILTER REGEX(?t, '^Wäö?s') }", "Wässer und Gründe@de"},
                    {"SELECT ?t { ?w :title ?t FILTER(?t > 'Ground water') }", "Groundwork"},
                    {"SELECT ?t { ?w :title ?t FILTER('Ground water' >= ?t) }", "Ground water"},
                    {"SELECT ?w { ?w :by ?p FILTER(?p IN (:y, :nobody) || ?p = 'X') }", ":a"},
                    {"SELECT ?w { ?w :note ?n FILTER isBlank(?n) }", ":a"},
                    {"SELECT ?p ?q { :a :by ?p, ?q FILTER(STR(?p) < STR(?q)) }", ":x :y"},
                });
}

TEST_CASE("CONSTRUCT gives each valid triple once, and DESCRIBE follows blank nodes") {
  check_answers(few_books(),
                {
                    {"CONSTRUCT { ?p a :Author } { ?w :by ?p }",
                     ":x http://www.w3.org/1999/02/22-rdf-syntax-ns#type :Author, :y "
                     "http://www.w3.org/1999/02/22-rdf-syntax-ns#type :Author"},
                    {"CONSTRUCT { [] :is ?p } { ?w :by ?p }", "_ :is :x, _ :is :x, _ :is :y"},
                    {"CONSTRUCT { ?y :of ?w . ?w ?y 1 . ?w :is ?none } { ?w :year ?y }", ""},
                    {"CONSTRUCT { :a :in ?y, ?z } { :a :year ?y BIND(?y + 0 AS ?z) }", ":a :in 1990"},
                    {"DESCRIBE :x :nothing", ":x :name X"},
                    {"DESCRIBE ?n { :a :note ?n }", "_ :part _, _ :text deep"},
                });
  CHECK_THAT(few_books().answer("DESCRIBE :c"), holds(":text named"));
  CHECK_THAT(few_books().answer("DESCRIBE :c"), !holds("Ground water"));
}

TEST_CASE("The word index is searched through bibgraph:matches") {
  check_answers(few_books(), {
                                 {"SELECT ?w { ?t bibgraph:matches 'WATER ground' . ?w :title ?t }", ":a"},
                                 {"SELECT ?w { ?w :title ?t . ?t bibgraph:matches 'ground*' }", ":a, :c"},
                                 {"SELECT ?w { ?w :title ?t . ?t bibgraph:matches 'gru* wass*' }", ":b"},
                                 {"SELECT ?t { ?t bibgraph:matches ' * ' }", ""},
                             });
  CHECK_THROWS_WITH(few_books().answer("ASK { ?t bibgraph:matches ?words }"),
                    holds("bibgraph:matches needs"));
}

TEST_CASE("Named graphs are apart from the default graph, and FROM merges them") {
  const TestStore graphs(":s :p 0 . :g { :s :p 1, 2 } :h { :s :p 2 . :s :q :g }");
  check_answers(graphs,
                {
                    {"SELECT ?o { :s :p ?o }", "0"},
                    {"SELECT ?o FROM :g FROM :h { :s :p ?o }", "1, 2"},
                    {"SELECT ?g ?o FROM NAMED :h { GRAPH ?g { :s :p ?o } }", ":h 2"},
                    {"SELECT ?o FROM :g { GRAPH :h { :s :p ?o } }", ""},
                    {"SELECT ?g { GRAPH ?g {} }", ":g, :h"},
                    {"SELECT ?g ?n { GRAPH ?g { SELECT (COUNT(*) AS ?n) { ?s :q ?o } } }", ":g 0, :h 1"},
                    {"SELECT ?g { GRAPH ?g { ?s :p 2 FILTER NOT EXISTS { ?s :p 1 } } }", ":h"},
                    {"SELECT ?g ?o { GRAPH ?g { :s :q+ ?o } }", ":h :g"},
                });
  CHECK(graphs.answer("SELECT ?o FROM :g { :s :p ?o }", {.dataset = sparql::Dataset{{"urn:x:h"}, {}}}) ==
        "2");
}

TEST_CASE("Answers are right across many batches") {
  check_answers(
      many_works(),
      {
          {"SELECT (COUNT(*) AS ?n) { ?w :title ?t . ?v :title ?t ; :subject/:label ?l }", "6000"},
          {"SELECT (COUNT(DISTINCT ?v) AS ?n) (COUNT(?v) AS ?m) { ?w :year 1900 ; :subject ?s . ?v :subject "
           "?s }",
           "300 9000"},
          {"SELECT (COUNT(?v) AS ?m) (COUNT(*) AS ?n) { ?w :title ?t OPTIONAL { ?w :year ?y . ?v :year ?y } "
           "}",
           "90000 93000"},
          {"SELECT ?p (COUNT(*) AS ?n) { ?s ?p ?o FILTER(?p IN (:label, :year)) } GROUP BY ?p",
           ":label 20, :year 3000"},
          {"SELECT ?l (COUNT(*) AS ?n) { ?w :subject/:label ?l } GROUP BY ?l ORDER BY ?l LIMIT 1",
           "Subject 0 300"},
          {"SELECT (COUNT(*) AS ?n) { SELECT DISTINCT ?y { ?w :year ?y } }", "100"},
          {"SELECT ?t { ?w a :Work ; :title ?t } ORDER BY ?t OFFSET 300 LIMIT 2", "Title 0300, Title 0301"},
          {"SELECT ?t { ?w :year ?y ; :title ?t } ORDER BY DESC(?t) LIMIT 2", "Title 5998, Title 5996"},
          {"SELECT ?y ?w { ?w :year ?y } ORDER BY DESC(?y) ?w LIMIT 1", "1999 :w1198"},
          {"SELECT (COUNT(*) AS ?n) { :w5000 :next+ ?w }", "1000"},
          {"SELECT (COUNT(*) AS ?n) { ?w :subject ?s FILTER EXISTS { ?v :subject ?s ; :year 1900 } }", "300"},
      });
}

TEST_CASE("Pages of a sorted result fit together, even where its keys tie") {
  const std::string query = "SELECT ?w { ?w a :Work ; :subject ?s } ORDER BY ?s ";
  const std::string first = many_works().answer(query + "LIMIT 5");
  CHECK(first + ", " + many_works().answer(query + "OFFSET 5 LIMIT 2000") ==
        many_works().answer(query + "LIMIT 2005"));
}

}  // namespace
}  // namespace bibgraph::test
