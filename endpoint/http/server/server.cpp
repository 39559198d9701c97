#include "endpoint/http/server/server.hpp"

#include <microhttpd.h>

#include <algorithm>
#include <utility>

#include "endpoint/http/server/exchange.hpp"
#include "endpoint/http/server/watchdog.hpp"

namespace bibgraph::http {
namespace {

/// Holds the request line and the headers, and then the buffers for reading and writing.
constexpr std::size_t connection_memory = 256 * 1024;
constexpr std::size_t thread_stack_size = 16 * 1024 * 1024;
/// The time that cancelled requests get to tell their clients.
constexpr std::chrono::seconds farewell_time(1);

/// An Exchange lifts the timeout while a stream works. Later releases of libmicrohttpd ignore that when each
/// connection has a thread, and there the timeout has to outlast the work.
unsigned timeout_seconds(const ServerOptions& options) {
  constexpr bool can_be_lifted = MHD_VERSION < 0x00097600;
  const std::chrono::seconds least = can_be_lifted ? std::chrono::seconds(0) : options.longest_piece;
  return static_cast<unsigned>(std::max(options.idle_timeout, least).count());
}

}  // namespace

// No exception may pass through libmicrohttpd: each callback closes the connection in its place.
struct Server::State {
  ServerOptions options;
  Handler handler;
  Watchdog watchdog;
  MHD_Daemon* daemon = nullptr;

  static void* on_target(void* self, const char* target, MHD_Connection* connection) {
    try {
      return new Exchange(connection, target == nullptr ? "" : target, static_cast<State*>(self)->options);
    } catch (const std::exception&) {
      return nullptr;
    }
  }

  static MHD_Result on_request(void* self, MHD_Connection* /*connection*/, const char* /*path*/,
                               const char* method, const char* version, const char* piece, std::size_t* size,
                               void** context) {
    auto* state = static_cast<State*>(self);
    auto* exchange = static_cast<Exchange*>(*context);
    if (exchange == nullptr) {
      return MHD_NO;
    }
    try {
      if (!exchange->has_begun()) {
        return exchange->begin(method, version) ? MHD_YES : MHD_NO;
      }
      if (*size != 0) {
        return exchange->receive({piece, std::exchange(*size, 0)}) ? MHD_YES : MHD_NO;
      }
      return exchange->answer(state->handler, state->watchdog) ? MHD_YES : MHD_NO;
    } catch (const std::exception&) {
      return MHD_NO;
    }
  }

  static void on_completed(void* /*self*/, MHD_Connection* /*connection*/, void** context,
                           MHD_RequestTerminationCode reason) {
    const std::unique_ptr<Exchange> exchange(static_cast<Exchange*>(std::exchange(*context, nullptr)));
    try {
      if (exchange) {
        exchange->finish(reason == MHD_REQUEST_TERMINATED_COMPLETED_OK);
      }
    } catch (const std::exception&) {
      return;
    }
  }
};

Server::Server(const Listener& listener, ServerOptions options, Handler handler)
    : state_(std::make_unique<State>()) {
  state_->options = std::move(options);
  state_->handler = std::move(handler);
  const unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC;
  // clang-format off
  state_->daemon = MHD_start_daemon(flags, 0, nullptr, nullptr, State::on_request, state_.get(),
      MHD_OPTION_LISTEN_SOCKET, listener.descriptor(),
      MHD_OPTION_URI_LOG_CALLBACK, State::on_target, state_.get(),
      MHD_OPTION_NOTIFY_COMPLETED, State::on_completed, state_.get(),
      MHD_OPTION_CONNECTION_LIMIT, state_->options.max_connections,
      MHD_OPTION_CONNECTION_TIMEOUT, timeout_seconds(state_->options),
      MHD_OPTION_CONNECTION_MEMORY_LIMIT, connection_memory,
      MHD_OPTION_THREAD_STACK_SIZE, thread_stack_size,
      MHD_OPTION_END);
  // clang-format on
  if (state_->daemon == nullptr) {
    throw io::Error("cannot start the server at " + listener.url());
  }
}

Server::~Server() {
  // This also leaves the listening socket for its owner to close.
  MHD_quiesce_daemon(state_->daemon);
  state_->watchdog.wait_until_idle(state_->options.grace);
  state_->watchdog.cancel_all();
  state_->watchdog.wait_until_idle(farewell_time);
  MHD_stop_daemon(state_->daemon);
}

}  // namespace bibgraph::http
