#include "exporter/push/target.hpp"

#include "vocab/text.hpp"

namespace bibgraph::exporter {

std::unique_ptr<PushTarget> open_target(const TargetOptions& options) {
  const std::string& address = options.address;
  if (address.starts_with(redland_scheme)) {
    if (!options.graph.empty() || !options.count_endpoint.empty()) {
      throw io::UsageError("--graph and --count-with are for a Graph Store, not for a Redland storage");
    }
    return open_redland_storage(options);
  }
  if (!vocab::starts_with_ignoring_case(address, "http://") &&
      !vocab::starts_with_ignoring_case(address, "https://")) {
    throw io::UsageError("--to takes the http(s) URL of a Graph Store service, or redland:STORAGE:NAME");
  }
  if (!options.storage_options.empty()) {
    throw io::UsageError("--storage-options is for a Redland storage, not for a Graph Store");
  }
  return open_graph_store(options);
}

}  // namespace bibgraph::exporter
