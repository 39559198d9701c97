#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace bibgraph::vocab {

enum class TermRole : std::uint8_t {
  foreign,  ///< In a namespace whose terms we do not list.
  unknown,  ///< In a listed namespace, but not one of its terms.
  type,
  property,
  individual,
};

/// The terms of BIBFRAME, bflc, MADS/RDF, schema.org, RDF, RDFS and SKOS. They are held
/// in Sord, which is not thread-safe even to read: use an object on one thread, and not for each record.
class Vocabularies {
 public:
  Vocabularies();
  ~Vocabularies();

  [[nodiscard]] TermRole role(std::string_view iri) const;
  /// The term of the same namespace that an unknown `iri` is probably a slip for, or "".
  [[nodiscard]] std::string suggest(std::string_view iri) const;

 private:
  struct Model;
  std::unique_ptr<Model> model_;
};

}  // namespace bibgraph::vocab
