#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

#include "endpoint/http/server/message.hpp"

namespace bibgraph::http {

/// Looks after the requests that are being answered, ten times a second: it cancels those whose client has
/// hung up, and disconnects clients that read too slowly.
class Watchdog {
  struct Entry {
    int socket;
    io::Cancellation* cancellation;
    Clock::time_point deadline;
  };

 public:
  /// Keeps one request under watch. The socket and the cancellation must outlive it.
  class Watch {
   public:
    Watch(Watchdog& watchdog, int socket, io::Cancellation& cancellation);
    ~Watch();
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;

    void disconnect_at(Clock::time_point deadline);

   private:
    Watchdog& watchdog_;
    std::list<Entry>::iterator entry_;
  };

  Watchdog();
  ~Watchdog();

  /// Waits until no request is being answered, but no longer than `patience`.
  void wait_until_idle(Clock::duration patience);
  /// Cancels every request, now and from now on.
  void cancel_all();

 private:
  void patrol();
  void inspect();

  std::mutex mutex_;
  std::condition_variable became_idle_;
  std::condition_variable told_to_end_;
  std::list<Entry> entries_;
  bool cancelling_ = false;
  bool ending_ = false;
  std::thread thread_;
};

/// Resets the connection, which a client cannot take for the end of a body. The socket stays open.
void break_off(int socket);

}  // namespace bibgraph::http
