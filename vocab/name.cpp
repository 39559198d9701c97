#include "vocab/name.hpp"

namespace bibgraph::vocab {

std::optional<std::string> expand_prefixed(std::string_view prefixed) {
  const std::size_t colon = prefixed.find(':');
  for (const Prefix& prefix : prefixes) {
    if (colon != std::string_view::npos && prefix.name == prefixed.substr(0, colon)) {
      return std::string(prefix.iri).append(prefixed.substr(colon + 1));
    }
  }
  return std::nullopt;
}

}  // namespace bibgraph::vocab
