#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "endpoint/sparql/operators/triple_reader.hpp"

namespace bibgraph::sparql::engine {

/// The graphs of the store that a query sees.
class GraphChoice {
 public:
  /// With no `dataset`, those are the store's default graph and all its named graphs. A dataset's IRIs that
  /// name no graph of the store are ignored.
  GraphChoice(const store::Store& store, const std::optional<Dataset>& dataset);

  [[nodiscard]] const ActiveGraph& default_graph() const { return default_graph_; }
  /// Ascending.
  const std::shared_ptr<const std::vector<Id>>& named_graphs();
  [[nodiscard]] bool has_named_graph(Id id) const;

 private:
  const store::Store* store_;
  ActiveGraph default_graph_;
  std::shared_ptr<const std::vector<Id>> named_graphs_;  ///< Null until needed, if they are the store's.
};

ActiveGraph single_graph(Id id);

}  // namespace bibgraph::sparql::engine
