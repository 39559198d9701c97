#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "endpoint/http/backend/query_text.hpp"
#include "endpoint/sparql/engine.hpp"
#include "vocab/term.hpp"

namespace bibgraph::http {

/// The base of a store that records none.
inline constexpr std::string_view placeholder_base = "http://example.org/";

/// The result of a query, pulled as from a sparql::Execution.
class Answer {
 public:
  virtual ~Answer() = default;

  [[nodiscard]] virtual const std::vector<std::string>& variables() const = 0;
  virtual bool next_row() = 0;
  [[nodiscard]] virtual std::span<const std::optional<vocab::Term>> row() const = 0;
  virtual bool ask() = 0;
  virtual const vocab::Quad* next_triple() = 0;
};

/// The data as it is at one time. Thread-safe; it must outlive its answers.
class Snapshot {
 public:
  virtual ~Snapshot() = default;

  /// What the IRIs of the catalogue's own resources start with.
  [[nodiscard]] virtual const std::string& base() const = 0;
  /// Names this state of the data, so that equal versions mean equal data. Empty if that cannot be known.
  [[nodiscard]] virtual std::string version() const = 0;
  /// Null if the data is in another store.
  [[nodiscard]] virtual const store::Store* store() const = 0;
  /// Whether the data is at hand: it then has a word index, and an answer of any size can be streamed.
  [[nodiscard]] bool is_local() const { return store() != nullptr; }
  /// The graphs that pages are made from, if that is not the default graph.
  [[nodiscard]] virtual std::optional<sparql::Dataset> published_graphs() const = 0;

  /// `query` is `text`, parsed.
  [[nodiscard]] virtual std::unique_ptr<Answer> run(std::string_view text, sparql::Query query,
                                                    const sparql::RunOptions& options) const = 0;

  // The rest is what SPARQL leaves to each store, or cannot do quickly.

  /// The IRIs in the data that are one of `documents`, with or without a fragment.
  [[nodiscard]] virtual std::vector<std::string> iris_in(std::span<const std::string> documents,
                                                         const sparql::RunOptions& options) const = 0;
  /// Gives the statements of `iris`, and those of the blank nodes and skolem IRIs below them.
  virtual void describe(std::span<const std::string> iris, const sparql::RunOptions& options,
                        vocab::QuadSink& sink) const = 0;
  /// A pattern that holds if `variable`, which its neighbours bind, is text with all of `words`. A word may
  /// end in *.
  [[nodiscard]] virtual Sparql matching(const Sparql& variable, std::string_view words) const = 0;

  /// Parses and runs one of the program's own queries.
  [[nodiscard]] std::unique_ptr<Answer> answer(const Sparql& query, const sparql::RunOptions& options) const;
};

/// Where a site's data comes from. Thread-safe.
class Backend {
 public:
  virtual ~Backend() = default;
  /// The same object for as long as the data may be taken to be the same.
  virtual std::shared_ptr<const Snapshot> current() = 0;
};

/// Whether `term` is a blank node or the skolem IRI of one.
bool is_nested(const vocab::Term& term);

/// `iri` without its fragment.
std::string_view document_of(std::string_view iri);

}  // namespace bibgraph::http
