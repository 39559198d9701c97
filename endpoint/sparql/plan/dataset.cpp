#include "endpoint/sparql/plan/dataset.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <utility>

namespace bibgraph::sparql::engine {

namespace {

std::shared_ptr<const std::vector<Id>> find_graphs(const store::Store& store,
                                                   const std::vector<std::string>& iris) {
  const std::span<const Id> stored = store.named_graphs();
  std::vector<Id> ids;
  for (const std::string& iri : iris) {
    const Id id = store.dictionary().find(vocab::Term::iri(iri));
    if (std::binary_search(stored.begin(), stored.end(), id)) {
      ids.push_back(id);
    }
  }
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return std::make_shared<const std::vector<Id>>(std::move(ids));
}

}  // namespace

GraphChoice::GraphChoice(const store::Store& store, const std::optional<Dataset>& dataset) : store_(&store) {
  if (dataset) {
    default_graph_.graphs = find_graphs(store, dataset->default_graphs);
    named_graphs_ = find_graphs(store, dataset->named_graphs);
  } else if (!store.named_graphs().empty()) {
    default_graph_ = single_graph(no_id);
  }
}

const std::shared_ptr<const std::vector<Id>>& GraphChoice::named_graphs() {
  if (!named_graphs_) {
    const std::span<const Id> stored = store_->named_graphs();
    named_graphs_ = std::make_shared<const std::vector<Id>>(stored.begin(), stored.end());
  }
  return named_graphs_;
}

bool GraphChoice::has_named_graph(Id id) const {
  const std::span<const Id> ids =
      named_graphs_ ? std::span<const Id>(*named_graphs_) : store_->named_graphs();
  return std::binary_search(ids.begin(), ids.end(), id);
}

ActiveGraph single_graph(Id id) {
  return {std::make_shared<const std::vector<Id>>(1, id)};
}

}  // namespace bibgraph::sparql::engine
