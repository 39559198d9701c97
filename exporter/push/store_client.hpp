#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

#include "exporter/push/target.hpp"
#include "io/file.hpp"

namespace bibgraph::exporter {

struct StoreRequest {
  std::string_view method;
  std::string url;
  std::string header;  ///< Content-Type or Accept.
  std::string_view body;
};

struct StoreReply {
  long status = 0;             ///< 0 if no whole reply came.
  bool may_have_acted = true;  ///< False if the request surely changed nothing.
  bool worth_retrying = false;
  std::chrono::seconds retry_after{0};
  std::string content_type;
  std::shared_ptr<io::File> body;  ///< In a scratch file, since it may be a whole graph.
  std::string fault;               ///< For a message; empty if the status is 2xx.

  [[nodiscard]] bool succeeded() const { return fault.empty(); }
};

/// Makes one request, with the options' credentials and timeout. It follows no redirect, and never sends a
/// request again by itself, except to answer a challenge for credentials. Throws io::Cancelled.
StoreReply ask_store(const StoreRequest& request, const TargetOptions& options);

}  // namespace bibgraph::exporter
