#include "endpoint/http/server/watchdog.hpp"

#include <poll.h>
#include <sys/socket.h>

namespace bibgraph::http {
namespace {

constexpr std::chrono::milliseconds patrol_interval(100);

bool has_hung_up(int socket) {
  pollfd state{socket, POLLRDHUP, 0};
  return poll(&state, 1, 0) > 0;
}

}  // namespace

Watchdog::Watch::Watch(Watchdog& watchdog, int socket, io::Cancellation& cancellation) : watchdog_(watchdog) {
  const std::lock_guard lock(watchdog_.mutex_);
  entry_ =
      watchdog_.entries_.insert(watchdog_.entries_.end(), {socket, &cancellation, Clock::time_point::max()});
  if (watchdog_.cancelling_) {
    cancellation.request();
  }
}

Watchdog::Watch::~Watch() {
  const std::lock_guard lock(watchdog_.mutex_);
  watchdog_.entries_.erase(entry_);
  if (watchdog_.entries_.empty()) {
    watchdog_.became_idle_.notify_all();
  }
}

void Watchdog::Watch::disconnect_at(Clock::time_point deadline) {
  const std::lock_guard lock(watchdog_.mutex_);
  entry_->deadline = deadline;
}

Watchdog::Watchdog() : thread_([this] { patrol(); }) {}

Watchdog::~Watchdog() {
  {
    const std::lock_guard lock(mutex_);
    ending_ = true;
  }
  told_to_end_.notify_all();
  thread_.join();
}

void Watchdog::wait_until_idle(Clock::duration patience) {
  std::unique_lock lock(mutex_);
  became_idle_.wait_for(lock, patience, [&] { return entries_.empty(); });
}

void Watchdog::cancel_all() {
  const std::lock_guard lock(mutex_);
  cancelling_ = true;
  for (const Entry& entry : entries_) {
    entry.cancellation->request();
  }
}

void Watchdog::patrol() {
  std::unique_lock lock(mutex_);
  while (!told_to_end_.wait_for(lock, patrol_interval, [&] { return ending_; })) {
    inspect();
  }
}

void Watchdog::inspect() {
  const Clock::time_point now = Clock::now();
  for (const Entry& entry : entries_) {
    if (now > entry.deadline) {
      entry.cancellation->request();
      break_off(entry.socket);
    } else if (has_hung_up(entry.socket)) {
      entry.cancellation->request();
    }
  }
}

void break_off(int socket) {
  // Connecting to no address dissolves a TCP connection.
  sockaddr nowhere{};
  nowhere.sa_family = AF_UNSPEC;
  if (connect(socket, &nowhere, sizeof nowhere) != 0) {
    shutdown(socket, SHUT_RDWR);
  }
}

}  // namespace bibgraph::http
