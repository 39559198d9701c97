#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "endpoint/http/backend/backend.hpp"

namespace bibgraph::http {

struct UpstreamOptions {
  std::string url;
  std::string base;
  /// Sent as default-graph-uri with each query that names no graphs of its own.
  std::vector<std::string> graphs;
  /// How long the data is taken to be unchanged, so that counts and lists may be kept.
  std::chrono::seconds lifetime{300};
};

/// Serves what another store's SPARQL endpoint holds. An answer is read whole, within the query's memory
/// limit, before any of it is passed on; one that the store has cut short is refused.
std::unique_ptr<Backend> open_upstream(UpstreamOptions options);

}  // namespace bibgraph::http
