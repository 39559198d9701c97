#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string_view>

#include "endpoint/http/server/listener.hpp"
#include "endpoint/http/server/message.hpp"

namespace bibgraph::http {

struct ServerOptions {
  std::size_t max_request_size = 1024 * 1024;  ///< Of a body, in bytes.
  unsigned max_connections = 512;
  std::chrono::seconds idle_timeout{60};
  /// The longest that a stream may work on one piece.
  std::chrono::seconds longest_piece{0};
  /// How long the requests in progress may go on when the server stops.
  std::chrono::milliseconds grace{2000};
  /// Gets a line, with its line feed, for each request. It is called on any thread.
  std::function<void(std::string_view)> access_log;
};

/// Called on many threads at once.
using Handler = std::function<Response(const Request&)>;

/// An HTTP/1.1 server with a thread for each connection. It runs from construction to destruction, which
/// lets the requests in progress finish or cancels them.
class Server {
 public:
  /// `listener` must outlive the server.
  Server(const Listener& listener, ServerOptions options, Handler handler);
  ~Server();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bibgraph::http
