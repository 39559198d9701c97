#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace bibgraph::vocab {

enum class TermKind : std::uint8_t { iri, blank, literal };

/// A view of an RDF term, with no escapes left in it.
struct Term {
  TermKind kind = TermKind::iri;
  std::string_view value;     ///< The IRI, the label without "_:", or the lexical form.
  std::string_view datatype;  ///< Empty for xsd:string and for text with a language.
  std::string_view language;

  static Term iri(std::string_view iri) { return {TermKind::iri, iri, {}, {}}; }
  static Term blank(std::string_view label) { return {TermKind::blank, label, {}, {}}; }
  static Term text(std::string_view text, std::string_view language = {}) {
    return {TermKind::literal, text, {}, language};
  }
  static Term typed(std::string_view text, std::string_view datatype) {
    const bool plain = datatype == "http://www.w3.org/2001/XMLSchema#string";
    return {TermKind::literal, text, plain ? std::string_view() : datatype, {}};
  }

  friend bool operator==(const Term&, const Term&) = default;
};

/// A term that owns its text.
struct OwnedTerm {
  TermKind kind = TermKind::iri;
  std::string value;
  std::string datatype;
  std::string language;

  OwnedTerm() = default;
  explicit OwnedTerm(const Term& term)
      : kind(term.kind), value(term.value), datatype(term.datatype), language(term.language) {}

  [[nodiscard]] Term view() const { return {kind, value, datatype, language}; }

  friend bool operator==(const OwnedTerm&, const OwnedTerm&) = default;
};

struct Quad {
  Term subject;
  Term predicate;
  Term object;
  std::optional<Term> graph;  ///< None for the default graph.
};

/// Receives statements. Their text lasts only for the call.
class QuadSink {
 public:
  virtual ~QuadSink() = default;
  virtual void add(const Quad& quad) = 0;
};

/// Appends `text` as a Turtle string, with its quotes. The result is valid JSON too.
void append_quoted(std::string& out, std::string_view text);

/// Whether append_quoted() would add nothing but the quotes.
bool needs_no_escape(std::string_view text);

/// Appends `term` as N-Triples spells it.
void append_ntriples(std::string& out, const Term& term);

}  // namespace bibgraph::vocab
