#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "endpoint/sparql/limits.hpp"

namespace bibgraph::http {

struct UpstreamReply {
  std::string media_type;
  std::string body;
};

/// Posts forms to one URL, over connections that it keeps open. Thread-safe. It follows no redirect.
class UpstreamClient {
 public:
  explicit UpstreamClient(std::string url);
  ~UpstreamClient();

  /// Throws sparql::LimitExceeded, io::Cancelled, or a Refusal if the reply is not a whole, successful one.
  UpstreamReply post(const std::string& form, std::string_view accept, const sparql::Limits& limits);

 private:
  class Connection;

  std::unique_ptr<Connection> take_connection();

  std::string url_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Connection>> idle_;
};

}  // namespace bibgraph::http
