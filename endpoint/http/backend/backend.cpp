#include "endpoint/http/backend/backend.hpp"

#include "endpoint/sparql/syntax/parser.hpp"
#include "vocab/text.hpp"

namespace bibgraph::http {

std::unique_ptr<Answer> Snapshot::answer(const Sparql& query, const sparql::RunOptions& options) const {
  return run(query.str(), sparql::parse_query(query.str()), options);
}

bool is_nested(const vocab::Term& term) {
  return term.kind == vocab::TermKind::blank ||
         (term.kind == vocab::TermKind::iri && vocab::contains(term.value, "/.well-known/genid/"));
}

std::string_view document_of(std::string_view iri) {
  return iri.substr(0, iri.find('#'));
}

}  // namespace bibgraph::http
