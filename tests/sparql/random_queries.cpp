#include "tests/sparql/random_queries.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "vocab/name.hpp"

namespace bibgraph::sparql::naive {

std::vector<Statement> RandomQueries::data() {
  using vocab::Term;
  using vocab::names::xsd;
  nodes_ = chance(70) ? 3 + below(4) : 10 + below(30);
  has_graphs_ = chance(50);
  std::vector<vocab::OwnedTerm> terms = {vocab::OwnedTerm(Term::blank("only"))};
  for (unsigned node = 0; node < nodes_; ++node) {
    terms.emplace_back(Term::iri(fmt::format("x:n{}", node)));
  }
  for (const Term& literal :
       {Term::text("a"), Term::text("b"), Term::text("ab"), Term::text(""), Term::text("a", "en"),
        Term::typed("1", xsd<"integer">.iri()), Term::typed("2", xsd<"integer">.iri()),
        Term::typed("10", xsd<"integer">.iri()), Term::typed("1.00001", xsd<"decimal">.iri()),
        Term::typed("true", xsd<"boolean">.iri()), Term::typed("a", "x:type")}) {
    terms.emplace_back(literal);
  }
  std::vector<Statement> statements(nodes_ * (has_graphs_ ? 9 : 5));
  for (std::size_t index = 0; index < statements.size(); ++index) {
    Statement& statement = statements[index];
    statement.terms[0] = terms[below(nodes_ + 1)];
    statement.terms[1] = vocab::OwnedTerm(Term::iri(one_of({"x:p", "x:p", "x:q", "x:q", "x:r"})));
    statement.terms[2] =
        terms[chance(65) ? below(nodes_ + 1) : nodes_ + 1 + below(terms.size() - nodes_ - 1)];
    if (has_graphs_ && index % 2 == 1) {
      statement.graph = index % 4 == 1 ? "x:n0" : "x:g";
    }
  }
  return statements;
}

std::string RandomQueries::query() {
  new_variables_ = 0;
  const bool has_dataset = has_graphs_ && chance(20);
  const std::string dataset =
      has_dataset ? one_of({"FROM x:g", "FROM x:g FROM x:n0 FROM NAMED x:g", "FROM NAMED x:n0"}) : "";
  return "PREFIX x: <x:> " + select(1 + static_cast<int>(below(3)), dataset);
}

std::string RandomQueries::fill(std::string_view form, int depth) {
  std::string text;
  for (std::size_t at = 0; at < form.size(); ++at) {
    text += form[at] == '%' ? part(form[++at], depth) : std::string(1, form[at]);
  }
  return text;
}

std::string RandomQueries::part(char kind, int depth) {
  switch (kind) {
    case 'V':
      return new_variables_ > 0 && chance(12) ? fmt::format("?v{}", below(new_variables_))
                                              : one_of({"?a", "?a", "?b", "?b", "?c", "?d"});
    case 'N':
      return fmt::format("?v{}", new_variables_++);
    case 'K':
      return constant();
    case 'U':
      return chance(25) ? "UNDEF" : constant();
    case 'L':
      return one_of({"x:p", "x:p", "x:p", "x:q", "x:q", "x:q", "x:r", "x:r", "x:p", "x:absent"});
    case 'E':
      return expression(depth - 1);
    case 'C':
      return condition(depth - 1);
    case 'P':
      return path(depth - 1);
    case 'G':
      return group(depth - 1);
    default:
      return select(depth - 1, "");
  }
}

std::string RandomQueries::constant() {
  return chance(65) ? fmt::format("x:n{}", below(nodes_))
                    : one_of({"1", "2", "3", "'a'", "'b'", "'a'@en", "x:absent"});
}

std::string RandomQueries::expression(int depth) {
  if (depth <= 0 || chance(40)) {
    return fill(chance(80) ? "%V" : "%K", 0);
  }
  return fill(one_of({"STR(%E)", "(%E + 1)", "COALESCE(%E, %E)", "IF(%C, %E, %E)", "STRLEN(%E)", "(%C)"}),
              depth);
}

std::string RandomQueries::condition(int depth) {
  if (depth > 0 && chance(25)) {
    const bool was_in_exists = std::exchange(in_exists_, true);
    std::string text = fill(one_of({"EXISTS %G", "NOT EXISTS %G"}), depth);
    in_exists_ = was_in_exists;
    return text;
  }
  if (depth > 0 && chance(25)) {
    return fill(one_of({"(%C || %C)", "(%C && %C)", "!(%C)"}), depth);
  }
  return fill(one_of({"%V = %E",
                      "%V != %E",
                      "%V = %K",
                      "%V != %K",
                      "%E < %E",
                      "%V >= %K",
                      "%V < 'b'",
                      "%V > 1",
                      "BOUND(%V)",
                      "!BOUND(%V)",
                      "isIRI(%V)",
                      "isLiteral(%V)",
                      "!isBlank(%V)",
                      "sameTerm(%V, %E)",
                      "%V IN (%K, %K)",
                      "%V NOT IN (%K)",
                      "STRSTARTS(%V, 'a')",
                      "STRSTARTS(STR(%V), 'x:n')",
                      "CONTAINS(LCASE(%V), 'a')",
                      "LANG(%V) = ''",
                      "%V"}),
              depth);
}

std::string RandomQueries::path(int depth) {
  if (depth <= 0 || chance(30)) {
    return fill(one_of({"%L", "%L", "%L", "^%L", "!%L", "!(%L|^%L)"}), 0);
  }
  return fill(one_of({"(%P/%P)", "(%P|%P)", "(%P)*", "(%P)+", "(%P)?", "^(%P)"}), depth);
}

std::string RandomQueries::triple() {
  if (chance(15)) {
    return fill(one_of({"%V %P %V . ", "%V %P %V . ", "%K %P %V . ", "%V %P %K . "}), 3);
  }
  return fill(one_of({"?a %L ?b . ", "?a %L ?b . ", "?a %L ?c . ", "?b %L ?c . ", "?b %L ?d . ",
                      "%V %L %V . ", "%V %L %V . ", "%V %L %K . ", "%K %L %V . ", "%V ?p %V . ",
                      "%V ?p %K . ", "%K ?p %V . ", "%V %L [] . ", "%V %L/%L %V . "}),
              0);
}

std::string RandomQueries::element(int depth) {
  if (depth <= 0 || chance(25)) {
    return triple();
  }
  if (has_graphs_ && chance(20)) {
    return fill(one_of({"GRAPH ?g %G ", "GRAPH %V %G ", "GRAPH x:g %G ", "GRAPH x:n1 %G "}), depth);
  }
  if (in_exists_ || chance(60)) {
    return chance(35) ? "FILTER(" + condition(depth) + ") "
                      : fill(one_of({"OPTIONAL %G ", "OPTIONAL %G ", "%G UNION %G ", "%G "}), depth);
  }
  return fill(one_of({"MINUS %G ", "MINUS %G ", "{ %S } ", "{ %S } ", "BIND(%E AS %N) ", "BIND(%E AS %N) ",
                      "VALUES %V { %K %K %U } ", "VALUES (?a ?b) { (%U %U) (%U %U) } "}),
              depth);
}

std::string RandomQueries::group(int depth) {
  std::string text = chance(85) ? "{ " + triple() : "{ ";
  for (unsigned count = below(depth > 0 ? 4 : 2); count > 0; --count) {
    text += element(depth);
  }
  return text + "}";
}

std::string RandomQueries::select(int depth, std::string_view dataset) {
  const std::string where = group(depth);
  const bool grouped = chance(30);
  std::set<std::string> columns;
  for (unsigned count = grouped ? below(3) : 1 + below(4); count > 0; --count) {
    columns.insert(chance(8) ? one_of({"?p", "?g"}) : part('V', 0));
  }
  std::string projection;
  for (const std::string& column : columns) {
    projection += column + " ";
  }
  std::string modifiers = grouped && !columns.empty() ? "GROUP BY " + projection : "";
  if (grouped || chance(15)) {
    const std::string form =
        !grouped ? "%E"
                 : one_of({"COUNT(*)", "COUNT(*)", "COUNT(DISTINCT *)", "COUNT(%V)", "COUNT(DISTINCT %V)",
                           "COUNT(DISTINCT %E)", "SUM(%V)", "SUM(DISTINCT COALESCE(%V + 0, 1))", "MIN(%V)",
                           "MAX(%E)", "STR(AVG(%V))", "STRLEN(GROUP_CONCAT(DISTINCT %V))"});
    const std::string computed = fill(form, 2);
    projection += fmt::format("({} AS {})", computed, *columns.insert(part('N', 0)).first);
  }
  modifiers += grouped && chance(20) ? "HAVING(COUNT(*) > 1) " : "";
  if (chance(30)) {
    modifiers += "ORDER BY " + (!grouped && chance(40) ? fill(one_of({"DESC(%E) ", "ASC(%E) "}), 2) : "");
    for (const std::string& column : columns) {
      modifiers += one_of({"ASC(", "DESC("}) + column + ") ";
    }
    modifiers += one_of({"", "LIMIT 1", "LIMIT 4", "LIMIT 3 OFFSET 2", "OFFSET 3"});
  }
  modifiers += chance(4) ? fill(" VALUES ?a { %K %U }", 0) : "";
  return fmt::format("SELECT {}{} {} {} {}", chance(25) ? "DISTINCT " : "", projection, dataset, where,
                     modifiers);
}

}  // namespace bibgraph::sparql::naive
