#pragma once

#include <cstdint>
#include <string>

#include "io/file.hpp"

namespace bibgraph::http {

/// A listening socket. Clients that connect before a Server has taken it wait.
class Listener {
 public:
  /// Port 0 picks a free one. Throws io::Error.
  Listener(const std::string& host, std::uint16_t port);

  [[nodiscard]] int descriptor() const { return socket_.descriptor(); }
  /// "http://127.0.0.1:8080/"; "localhost" stands for a host that means every interface.
  [[nodiscard]] const std::string& url() const { return url_; }

 private:
  io::File socket_;
  std::string url_;
};

}  // namespace bibgraph::http
